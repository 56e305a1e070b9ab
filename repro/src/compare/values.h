// Single values, in any of the spellings that docs/conformance.md allows.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace scifuzz::repro {

using Tree = nlohmann::json;

// Throws, with words that follow "it", for what is not JSON or is nested over 200 deep.
Tree parse_tree(std::string_view text);

bool is_same_value(const Tree& expected, const Tree& found);

// Short enough for a table.
std::string shown(const Tree& value);

}  // namespace scifuzz::repro
