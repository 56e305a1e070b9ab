#include "replay/inputs.h"

#include <algorithm>
#include <fstream>
#include <iostream>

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

void add_files(const fs::path& path, std::vector<fs::path>& files) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail("cannot read {}: {}", path.string(), error.message());
  if (!fs::is_directory(status)) return files.push_back(path);
  std::vector<fs::directory_entry> entries(fs::directory_iterator(path, error), {});
  if (error) tell(fmt::format("repro: leaving out {}: {}", path.string(), error.message()));
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    // A link to a folder could lead in a circle.
    const bool is_folder = entry.is_directory(error) && !entry.is_symlink(error);
    if (is_folder || entry.is_regular_file(error)) add_files(entry.path(), files);
  }
}

}  // namespace

std::vector<fs::path> collect_inputs(const InputOptions& options) {
  std::vector<fs::path> files;
  for (const std::string& path : options.paths) add_files(path, files);
  if (!options.list.empty()) {
    for (const std::string& path : read_list(options.list)) add_files(path, files);
  }
  if (files.empty()) fail("there are no input files");
  return files;
}

}  // namespace scifuzz::repro
