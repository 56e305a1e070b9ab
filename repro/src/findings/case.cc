#include "findings/case.h"

#include <algorithm>

#include "findings/stored_members.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

}  // namespace

std::string Behaviour::group() const { return group_of(verdict, signature); }

std::string Behaviour::describe() const {
  return is_finding(verdict) ? signature : std::string(name_of(verdict));
}

const Behaviour* Case::recorded_for(const std::string& flavour, bool has_own_tree) const {
  auto record = has_own_tree ? recorded.find(flavour + own_tree_suffix) : recorded.end();
  if (record == recorded.end()) record = recorded.find(flavour);
  return record == recorded.end() ? nullptr : &record->second;
}

std::optional<Buffer> Case::read_input() const {
  Buffer content = read_file(input());
  if (!input_hash.empty() && fingerprint(content) != input_hash) return {};
  return content;
}

Case read_case(const fs::path& folder) {
  Case regression = read_stored(folder / "case.json", format_version,
                                [](const Json& stored) { return stored.get<Case>(); });
  regression.folder = folder;
  return regression;
}

std::vector<Case> read_cases(const fs::path& folder) {
  std::vector<Case> cases;
  for (const fs::path& entry : list_folder(folder)) {
    if (fs::is_directory(entry)) cases.push_back(read_case(entry));
  }
  return cases;
}

void record_behaviour(const Case& regression, const std::string& key, const Behaviour& behaviour) {
  const fs::path file = regression.folder / "case.json";
  Json stored = read_stored(file, format_version, std::identity{});
  stored["recorded"][key] = behaviour;
  write_file(file, to_text(stored, 2) + '\n');
}

void write_case(Case regression, Bytes input) {
  regression.input_hash = fingerprint(input);
  const ScratchFolder staged{regression.folder.parent_path()};
  write_file(staged / "input", input);
  write_file(staged / "case.json", stored_text(regression, format_version));
  if (!staged.publish(regression.folder)) fail("{} exists already", regression.folder.string());
}

}  // namespace scifuzz::repro
