#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/files.h"

namespace scifuzz::repro {

struct InputOptions {
  std::vector<std::string> paths;
  std::string list;  // a file with one path a line, or "-" for standard input
};

// Those given, and those in the list.
void for_each_listed_path(const InputOptions& options,
                          const std::function<void(const std::string&)>& take);
std::vector<std::string> listed_paths(const InputOptions& options);

// The files meant, in the order given; a folder stands for the files under it, through
// links too. Throws for a path that does not exist, and when there is no file at all.
std::vector<fs::path> collect_inputs(const InputOptions& options);

}  // namespace scifuzz::repro
