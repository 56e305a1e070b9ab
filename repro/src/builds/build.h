#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "io/files.h"
#include "process/capped.h"
#include "verdict/symbolizer.h"

namespace scifuzz::repro {

struct Target {
  std::string name;
  std::string family;
  std::vector<fs::path> seed_folders;  // the first for every version of the library
  std::string skipped_seeds = {};      // why a folder is not among them

  [[nodiscard]] std::vector<fs::path> seeds() const;
};

struct Library {
  std::string name;
  std::string version;
  fs::path prefix;
  fs::path source;  // empty for an installed library
  Arguments link_flags;
  bool is_own_tree = false;
  std::string commit = {};  // that such a tree had when it was built, perhaps with "+changes"
};

inline constexpr const char* default_set = "debian13";

// In the place of a library set, this and a path name the user's own libFuzzer program.
inline constexpr std::string_view harness_mark = "harness:";
inline bool is_harness(std::string_view libs) { return libs.starts_with(harness_mark); }

inline bool is_prefix(std::string_view libs) {
  return libs.find('/') != std::string_view::npos && !is_harness(libs);
}

inline bool only_replays(std::string_view sanitizer) {
  return sanitizer == "valgrind" || sanitizer == "plain";
}

// Without what follows the number, such as " (installed)".
bool is_older(const std::string& version, const std::string& other);

// Such as "debian12" or "debian13+undefined+asserts".
std::string flavour_name(const std::string& libs, const std::string& sanitizer, bool asserts);

// One flavour's programs, as the manifest beside them describes them.
struct Build {
  fs::path folder;
  fs::path checkout;  // or, once installed, the data that came from it
  std::string version;
  std::string libs;
  Arguments sets;  // all that there are
  std::string more_libraries;
  std::string engine;
  std::string sanitizer;
  std::string flags;
  std::string link_flags;
  fs::path compiler;
  std::string compiler_version;
  std::vector<Library> libraries;
  std::vector<Library> plugin_trees;  // these have only a name, a version and a source
  std::vector<Target> targets;
  std::shared_ptr<Symbolizer> symbolizer;
  bool prefers_plain_tools = false;  // which an installation has beside the others

  static Build load(const fs::path& folder);

  [[nodiscard]] bool is_installed() const { return is_prefix(libs); }
  [[nodiscard]] bool is_a_harness() const { return is_harness(libs); }
  [[nodiscard]] fs::path harness() const { return libs.substr(harness_mark.size()); }
  [[nodiscard]] bool uses_valgrind() const { return sanitizer == "valgrind"; }
  // Only such a build gives coverage, and can show that a memory error is gone.
  [[nodiscard]] bool is_instrumented() const { return !is_installed() && !only_replays(sanitizer); }
  [[nodiscard]] bool uses_afl() const { return engine == "afl"; }
  [[nodiscard]] bool has_asserts() const;

  // A maintainer's own tree counts as the set that it stands in for.
  [[nodiscard]] std::string flavour() const;

  // Their folders, by library.
  [[nodiscard]] std::map<std::string, std::string> own_trees() const;

  // Or a plugin's tree. Null when the build has none of this name.
  [[nodiscard]] const Library* library(std::string_view name) const;

  // These throw, naming what there is to choose from.
  [[nodiscard]] const Target& target(const std::string& name) const;
  // With a comma the names are of targets, so "x," is a target even where "x" is its family too.
  [[nodiscard]] std::vector<Target> family_or_target(const std::string& name) const;

  [[nodiscard]] fs::path commit_file(const std::string& library) const {
    return folder / (library + ".commit");
  }

  [[nodiscard]] bool has_replayer(const std::string& name) const {
    return fs::exists(folder / (name + "_replay"));
  }
  // `kind` is "replay" or "fuzzer". Throws when it is not built.
  [[nodiscard]] fs::path program(const std::string& name, const std::string& kind) const;
  [[nodiscard]] fs::path tool(const std::string& family) const;
};

}  // namespace scifuzz::repro
