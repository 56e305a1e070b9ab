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

void for_each_listed_path(const InputOptions& options,
                          const std::function<void(const std::string&)>& take) {
  for (const std::string& path : options.paths) take(path);
  const std::string& list = options.list;
  if (list.empty()) return;
  std::ifstream file;
  if (list != "-") file.open(list);
  if (list != "-" && !file) throw_errno("cannot read the list " + list);
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  for (std::string line; std::getline(list == "-" ? std::cin : file, line);) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (contains(line, {"\0", 1})) fail("the list {} is not UTF-8 text with a path a line", list);
    std::error_code missing;
    if (!trim(line).empty()) take(fs::exists(line, missing) ? line : std::string(trim(line)));
  }
}

std::vector<std::string> listed_paths(const InputOptions& options) {
  std::vector<std::string> paths;
  for_each_listed_path(options, [&](const std::string& path) { paths.push_back(path); });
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
