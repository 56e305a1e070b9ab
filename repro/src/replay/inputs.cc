#include "replay/inputs.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <set>

#include "io/error.h"
#include "io/progress.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::vector<std::string> read_list(const std::string& list) {
  std::ifstream file;
  if (list != "-") file.open(list);
  if (list != "-" && !file) throw_errno("cannot read the list " + list);
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::vector<std::string> paths;
  for (std::string line; std::getline(list == "-" ? std::cin : file, line);) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (contains(line, {"\0", 1})) fail("the list {} is not UTF-8 text with a path a line", list);
    std::error_code missing;
    if (!trim(line).empty()) paths.emplace_back(fs::exists(line, missing) ? line : trim(line));
  }
  return paths;
}

// What cannot be read stays in the list, so that the verb names it, does the rest and then fails.
void add_files(const fs::path& path, std::vector<fs::path>& files, std::set<fs::path>& folders) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return files.push_back(path);
  std::vector<fs::path> entries(fs::directory_iterator(path, error), {});
  if (error) return files.push_back(path);
  // Links can lead in a circle, or to one folder twice.
  if (!folders.insert(fs::canonical(path)).second) return;
  std::sort(entries.begin(), entries.end());
  for (const fs::path& entry : entries) {
    if (fs::is_other(entry, error)) {
      tell(fmt::format("repro: leaving out {}: it is not a regular file", entry.string()));
    } else {
      add_files(entry, files, folders);
    }
  }
}

}  // namespace

std::vector<std::string> listed_paths(const InputOptions& options) {
  std::vector<std::string> paths = options.paths;
  if (!options.list.empty()) {
    for (std::string& path : read_list(options.list)) paths.push_back(std::move(path));
  }
  return paths;
}

std::vector<fs::path> collect_inputs(const InputOptions& options) {
  std::vector<fs::path> files;
  for (const std::string& path : listed_paths(options)) {
    std::error_code error;
    if (!fs::exists(fs::status(path, error))) fail("cannot read {}: {}", path, error.message());
    std::set<fs::path> folders;
    add_files(path, files, folders);
  }
  if (files.empty()) fail("there are no input files");
  return files;
}

}  // namespace scifuzz::repro
