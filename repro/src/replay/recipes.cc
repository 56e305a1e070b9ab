#include "replay/recipes.h"

#include "builds/catalogue.h"
#include "protocol/mute_list.h"
#include "protocol/witness.h"

namespace scifuzz::repro {

Buffer recipe_of(Bytes input) {
  return is_witness(input) ? parse_witness(input).recipe() : Buffer{input.begin(), input.end()};
}

Buffer input_to_store(const std::string& target, Bytes input, const Result& result) {
  if (!format_of(target).takes_recipes || is_witness(input)) return {input.begin(), input.end()};
  if (!result.witness.empty()) return result.witness;
  Witness witness{{}, {{"target", target}, {"signature", result.signature}}};
  witness.set_recipe(input);
  return serialize(witness);
}

void take_evidence(std::string_view output, Result& result) {
  const std::size_t end = output.find('\0');
  result.transcript = output.substr(0, end);
  if (end == std::string_view::npos) return;
  const Bytes witness = as_bytes(output.substr(end + 1));
  if (is_witness(witness)) result.witness.assign(witness.begin(), witness.end());
}

std::set<std::string> read_mute_list() {
  std::set<std::string> signatures;
  for (const Declaration& library : declared_libraries()) {
    const fs::path list = library.folder / "known_faults.txt";
    if (fs::exists(list)) signatures.merge(parse_mute_list(read_text(list)));
  }
  return signatures;
}

}  // namespace scifuzz::repro
