#include "exec/recipes.h"

#include "builds/catalogue.h"
#include "protocol/witness.h"

namespace scifuzz::repro {

Buffer recipe_of(Bytes input) {
  return is_witness(input) ? parse_witness(input).recipe() : Buffer{input.begin(), input.end()};
}

Buffer with_its_writing(Bytes input) {
  if (!is_witness(input)) return {input.begin(), input.end()};
  Witness witness = parse_witness(input);
  witness.notes.erase("expected");
  return serialize(witness);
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
  if (const std::size_t at = result.transcript.rfind(restart_heading); at != std::string::npos) {
    result.transcript.erase(0, at + restart_heading.size() + 1);
  }
  if (end == std::string_view::npos) return;
  const Bytes witness = as_bytes(output.substr(end + 1));
  if (is_witness(witness)) result.witness.assign(witness.begin(), witness.end());
}

}  // namespace scifuzz::repro
