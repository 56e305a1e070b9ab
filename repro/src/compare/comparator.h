// Compares two readings of a file, whatever form they were printed in.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "base/strips.h"

namespace scifuzz::repro {

using Tree = nlohmann::json;

// Throws, with words that follow "it", for what is not JSON or is nested over 200 deep.
Tree parse_tree(std::string_view text);
// In any of the spellings that docs/conformance.md allows.
bool is_same_value(const Tree& expected, const Tree& found);
// Short enough for a table.
std::string shown(const Tree& value);

// One thing that a reading says. The first three members identify it.
struct Part {
  std::string kind;
  std::string owner;
  std::string name = {};
  Tree value = {};
  bool is_a_list = false;  // which is compared element by element
  Extents shape = {};      // of that list
  std::function<bool(const Tree&, const Tree&)> is_same = is_same_value;
};

struct Mismatch {
  enum How { missing, extra, value, element, length };

  How how;
  const Part& part;  // the expected one, unless it is extra
  const Tree& expected;
  const Tree& found;
  std::string index = {};  // of an element, such as "1,2"
};

// At most one for each part: in the order of `expected`, and then what is extra.
std::vector<Mismatch> compare(const std::vector<Part>& expected, const std::vector<Part>& found);

}  // namespace scifuzz::repro
