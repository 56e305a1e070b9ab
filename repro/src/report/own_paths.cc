#include "report/own_paths.h"

#include "io/text.h"

namespace scifuzz::repro {
namespace {

const std::string stand_in = "/path/to/";

bool starts_a_path(const std::string& text, std::size_t slash) {
  const std::string_view before = std::string_view{text}.substr(0, slash);
  return before.empty() || contains(" \n\t'\"(=:,", before.substr(slash - 1)) ||
         before.ends_with("-I") || before.ends_with("-L");
}

// A report also names objects in the file, such as /data/x.
bool is_on_this_machine(const fs::path& path) {
  std::error_code refused;
  for (fs::path folder = path; folder.parent_path().has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder, refused)) return true;
  }
  return false;
}

}  // namespace

OwnPaths::OwnPaths(const Finding& finding, const Build& build, const fs::path& campaign) {
  const auto add = [&](const fs::path& path, const std::string& name) {
    if (!path.is_absolute() || !path.parent_path().has_relative_path()) return;
    names_.emplace(path, stand_in + name);
    // As a shell word, without its outer quotes.
    const std::string word = shell_word(path.string());
    if (word.ends_with('\''))
      names_.emplace(word.substr(word.find('/'), word.size() - 1 - word.find('/')),
                     stand_in + name);
  };
  for (const Library& library : build.libraries) {
    add(library.prefix, library.name);
    add(library.source, library.name + "-source");
  }
  for (const Library& plugin : build.plugin_trees) add(plugin.source, plugin.name + "-source");
  for (const auto& [library, tree] : finding.source_trees) add(tree, library + "-source");
  add(finding.libs, "installation");
  if (is_harness(finding.libs)) add(finding.libs.substr(harness_mark.size()), "harness");
  add(build.folder, "scifuzz/bin");
  add(build.checkout, "scifuzz");
  add(fs::weakly_canonical(campaign), "campaign");
}

std::string OwnPaths::hidden_in(std::string text) const {
  for (const auto& [path, name] : names_) text = replace_all(text, path, name);
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    if (!starts_a_path(text, at)) continue;
    const std::string path = text.substr(at, text.find_first_of(" \n\t'\"),", at) - at);
    if (is_on_this_machine(path) || path.starts_with("/tmp/"))
      text.replace(at, path.size(), stand_in + fs::path(path).filename().string());
  }
  return text;
}

}  // namespace scifuzz::repro
