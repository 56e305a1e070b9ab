#pragma once

// What repro knows of each target's format. A target that is not listed still works, with --target
// and the general minimizer.

#include <string>
#include <string_view>
#include <vector>

#include "formats/format_map.h"

namespace scifuzz::repro {

struct Format {
  std::string_view target;
  bool (*recognizes)(Bytes) = nullptr;  // null for a format without a signature
  Mapper map = [](Bytes) { return FormatMap{}; };
  std::string_view library = {};  // whose standalone program applies
  std::string_view stock_tool = {};
  bool takes_recipes = false;
};

const Format& format_of(std::string_view target);

// It and the others whose files are built alike, as hdf5 and netcdf4 are.
std::vector<std::string> related_targets(const std::string& target);

// The targets that read this content. Empty when nothing recognizes it.
std::vector<std::string> formats_of(Bytes content);

// The same, but a witness goes to its round trip. Throws for a damaged one.
std::vector<std::string> targets_for(Bytes content);

}  // namespace scifuzz::repro
