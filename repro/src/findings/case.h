#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "builds/build.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

struct Behaviour {
  Verdict verdict = Verdict::ok;
  std::string signature;

  [[nodiscard]] std::string group() const;
  [[nodiscard]] std::string describe() const;
};

// A regression case: a folder with `input` and case.json. docs/stored-formats.md describes it.
struct Case {
  fs::path folder;
  std::string target;
  Behaviour found;  // the finding that it was made from
  Limits limits;
  std::string published_at;
  std::map<std::string, Behaviour> recorded;  // by Build::flavour()
  std::string input_hash = {};                // empty in a case from before it was recorded

  [[nodiscard]] std::string name() const { return folder.filename(); }
  [[nodiscard]] fs::path input() const { return folder / "input"; }

  // What is expected of a flavour, or null. A tree of one's own counts as the set that it stands in
  // for, unless the case has been recorded on one.
  [[nodiscard]] const Behaviour* recorded_for(const std::string& flavour, bool has_own_tree) const;

  // Empty where the input is not the one that was recorded.
  [[nodiscard]] std::optional<Buffer> read_input() const;
};

// After a flavour's name, among a case's records.
inline constexpr const char* own_tree_suffix = "+own-tree";

// What a replay on this build is recorded under.
inline std::string record_key(const Build& build) {
  return build.flavour() + (build.own_trees().empty() ? "" : own_tree_suffix);
}

Case read_case(const fs::path& folder);
std::vector<Case> read_cases(const fs::path& folder);

// Replaces what its case.json has under this key, and keeps all else.
void record_behaviour(const Case& regression, const std::string& key, const Behaviour& behaviour);

// Writes `regression.folder`, whole or not at all. It must not exist.
void write_case(Case regression, Bytes input);

}  // namespace scifuzz::repro
