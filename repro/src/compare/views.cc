#include "compare/views.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <sstream>
#include <tuple>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

using Fields = std::vector<std::string>;
using Key = std::tuple<std::string, std::string, std::string>;  // kind, group, name

const std::map<std::string, std::string> nouns{
    {"G", "a group"}, {"D", "a dimension"}, {"V", "a variable"}, {"X", "a line of values"}};

struct View {
  std::vector<Key> order;
  std::map<Key, Fields> lines;  // the fields after the name
  Fields strays;                // lines that the format does not have, or has once

  explicit View(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    for (const std::string_view line : split_lines(text)) {
      Fields fields = split(trim(line), '\t');
      if (fields.empty() || fields[0] == "FILE" || fields[0] == "END") continue;
      std::transform(fields.begin(), fields.end(), fields.begin(), printable);
      fields.resize(std::max<std::size_t>(fields.size(), 3));
      const Key key{fields[0], fields[1], fields[2]};
      if (nouns.contains(fields[0]) &&
          lines.try_emplace(key, fields.begin() + 3, fields.end()).second) {
        order.push_back(key);
      } else {
        strays.emplace_back(trim(joined(fields, " ")));
      }
    }
  }
};

std::optional<double> number_in(std::string word) {
  // Fortran writes 1.5D+00.
  if (word.find_first_of("xX") == std::string::npos) {
    std::replace_if(
        word.begin(), word.end(), [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');
  }
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  return word.empty() || *end != '\0' ? std::nullopt : std::optional{number};
}

// A float may be given with only the digits that tell it from other floats.
bool is_same_number(const std::string& expected, const std::string& found, bool is_float = false) {
  const std::optional<double> right = number_in(expected);
  const std::optional<double> given = number_in(found);
  if (!right || !given) return expected == found;
  if (std::isnan(*right)) return std::isnan(*given);
  return *right == *given ||
         (is_float && std::isfinite(*right) && *right == static_cast<float>(*given));
}

bool is_same_description(const Key& key, const Fields& expected, const Fields& found) {
  if (expected.size() != found.size()) return false;
  for (std::size_t at = 0; at < expected.size(); ++at) {
    if (expected[at] == found[at]) continue;
    const bool holds_numbers = std::get<0>(key) == "D" || at == 2;
    const Fields right = split(expected[at], ',');
    const Fields given = split(found[at], ',');
    if (!holds_numbers ||
        !std::equal(right.begin(), right.end(), given.begin(), given.end(),
                    [](const auto& a, const auto& b) { return is_same_number(a, b); })) {
      return false;
    }
  }
  return true;
}

Fields values_in(const Fields& fields) {
  Fields values;
  std::istringstream words{joined(fields, " ")};
  for (std::string word; words >> word;) values.push_back(word);
  return values == Fields{"-"} ? Fields{} : values;
}

std::string position_in(const std::string& shape, std::uint64_t index) {
  Fields position = split(shape, ',');
  for (std::size_t axis = position.size(); axis-- > 0;) {
    const std::uint64_t length = std::max(1ULL, std::strtoull(position[axis].c_str(), nullptr, 10));
    position[axis] = std::to_string(index % length);
    index /= length;
  }
  return joined(position);
}

std::optional<Difference> compare_values(const Key& key, const View& expected,
                                         const Fields& found) {
  const auto& [kind, group, name] = key;
  const auto variable = expected.lines.find({"V", group, name});
  Fields description = variable == expected.lines.end() ? Fields{} : variable->second;
  description.resize(3);
  const Fields right = values_in(expected.lines.at(key));
  const Fields given = values_in(found);
  for (std::size_t at = 0; at < std::min(right.size(), given.size()); ++at) {
    if (is_same_number(right[at], given[at], description[0] == "NC_FLOAT")) continue;
    return Difference{"a value differs", group,    name, position_in(description[2], at),
                      right[at],         given[at]};
  }
  if (right.size() == given.size()) return {};
  return Difference{"the number of values differs", group, name, {}, counted(right.size(), "value"),
                    counted(given.size(), "value")};
}

}  // namespace

std::string Difference::place() const {
  return group + (name.empty() || group == "/" ? "" : "/") + name +
         (index.empty() ? "" : '[' + index + ']');
}

bool is_view(std::string_view text) { return text.starts_with("G\t/") || contains(text, "\nG\t/"); }

std::optional<std::string> error_in(std::string_view view) {
  for (const std::string_view line : split_lines(view)) {
    if (line.starts_with("ERROR")) return std::string(trim(line.substr(sizeof "ERROR" - 1)));
  }
  return {};
}

std::vector<Difference> compare_views(std::string_view expected_text, std::string_view found_text) {
  const View expected{expected_text};
  const View found{found_text};
  std::vector<Difference> differences;
  for (const Key& key : expected.order) {
    const auto& [kind, group, name] = key;
    const Fields& right = expected.lines.at(key);
    const auto given = found.lines.find(key);
    if (given == found.lines.end()) {
      differences.push_back({nouns.at(kind) + " is missing", group, name, {}, "it", "nothing"});
    } else if (kind == "X") {
      if (auto difference = compare_values(key, expected, given->second)) {
        differences.push_back(std::move(*difference));
      }
    } else if (!is_same_description(key, right, given->second)) {
      differences.push_back({nouns.at(kind) + " differs",
                             group,
                             name,
                             {},
                             joined(right, " "),
                             joined(given->second, " ")});
    }
  }
  for (const Key& key : found.order) {
    const auto& [kind, group, name] = key;
    // There is nothing to judge values by that netCDF-C's view leaves out.
    if (kind == "X" || expected.lines.contains(key)) continue;
    differences.push_back({nouns.at(kind) + " is extra", group, name, {}, "nothing", "it"});
  }
  for (const std::string& line : found.strays) {
    differences.push_back(
        {"a line is repeated or unknown", {}, {}, {}, "nothing", line.substr(0, 200)});
  }
  return differences;
}

}  // namespace scifuzz::repro
