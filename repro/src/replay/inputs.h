#pragma once

#include <string>
#include <vector>

#include "io/files.h"

namespace scifuzz::repro {

struct InputOptions {
  std::vector<std::string> paths;
  std::string list;  // a file with one path a line, or "-" for standard input
};

// The files meant, in the order given; a folder stands for the files under it. Throws for a path
// that does not exist, and when there is no file at all.
std::vector<fs::path> collect_inputs(const InputOptions& options);

// The targets that read this content. Empty when nothing recognizes it.
std::vector<std::string> targets_for(Bytes content);

// Whether targets_for() can ever name this target.
bool is_recognizable(const std::string& target);

}  // namespace scifuzz::repro
