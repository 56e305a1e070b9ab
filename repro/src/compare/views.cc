#include "compare/views.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "compare/comparator.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

using Fields = std::vector<std::string>;

const std::map<std::string, std::string> nouns{
    {"G", "a group"}, {"D", "a dimension"}, {"V", "a variable"}, {"X", "a line of values"}};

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
bool is_same_number(const std::string& expected, const std::string& found, bool is_float) {
  const std::optional<double> right = number_in(expected);
  const std::optional<double> given = number_in(found);
  if (!right || !given) return expected == found;
  if (std::isnan(*right)) return std::isnan(*given);
  return *right == *given ||
         (is_float && std::isfinite(*right) && *right == static_cast<float>(*given));
}

bool has_same_fields(const Fields& expected, const Fields& found, std::size_t first_of_numbers) {
  bool is_same = expected.size() == found.size();
  for (std::size_t at = 0; is_same && at < expected.size(); ++at) {
    const Fields right = split(expected[at], ',');
    const Fields given = split(found[at], ',');
    is_same = std::equal(right.begin(), right.end(), given.begin(), given.end(),
                         [&](const auto& a, const auto& b) {
                           return at < first_of_numbers ? a == b : is_same_number(a, b, false);
                         });
  }
  return is_same;
}

// `variable` has the type, the dimensions and the shape.
void make_a_list(Part& part, Fields variable) {
  variable.resize(3);
  Fields values;
  std::istringstream words{joined(part.value.get<Fields>(), " ")};
  for (std::string word; words >> word;) values.push_back(word);
  part.value = values == Fields{"-"} ? Fields{} : values;
  part.is_a_list = true;
  for (const std::string& length : split(variable[2], ','))
    part.shape.push_back(std::strtoull(length.c_str(), nullptr, 10));
  part.is_same = [is_float = variable[0] == "NC_FLOAT"](const Tree& a, const Tree& b) {
    return is_same_number(a, b, is_float);
  };
}

// A line that the format does not have, or has once, is a part without a kind.
std::vector<Part> parts_of(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<Part> parts;
  std::map<Fields, Fields> seen;
  for (const std::string_view line : split_lines(text)) {
    Fields fields = split(trim(line), '\t');
    if (fields.empty() || fields[0] == "FILE" || fields[0] == "END") continue;
    std::transform(fields.begin(), fields.end(), fields.begin(), printable);
    fields.resize(std::max<std::size_t>(fields.size(), 3));
    const Fields rest(fields.begin() + 3, fields.end());
    Part part{fields[0], fields[1], fields[2], rest};
    part.is_same = [first = part.kind == "D" ? 0U : 2U](const Tree& a, const Tree& b) {
      return has_same_fields(a, b, first);
    };
    if (!nouns.contains(part.kind) ||
        !seen.try_emplace({part.kind, part.owner, part.name}, part.kind == "V" ? rest : Fields{})
             .second) {
      part = {"", "", std::string(trim(joined(fields, " ")))};
    } else if (part.kind == "X") {
      const auto variable = seen.find({"V", part.owner, part.name});
      make_a_list(part, variable == seen.end() ? Fields{} : variable->second);
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

Difference difference_of(const Mismatch& mismatch) {
  const auto& [how, part, expected, found, index] = mismatch;
  if (part.kind.empty())
    return {"a line is repeated or unknown", {}, {}, {}, "nothing", part.name.substr(0, 200)};
  const auto say = [&](const std::string& kind, const std::string& right,
                       const std::string& given) {
    return Difference{kind, mismatch.part.owner, mismatch.part.name, mismatch.index, right, given};
  };
  const std::string& noun = nouns.at(part.kind);
  switch (how) {
    case Mismatch::missing: return say(noun + " is missing", "it", "nothing");
    case Mismatch::extra: return say(noun + " is extra", "nothing", "it");
    case Mismatch::element: return say("a value differs", expected, found);
    case Mismatch::length:
      return say("the number of values differs", counted(expected.size(), "value"),
                 counted(found.size(), "value"));
    default:
      return say(noun + " differs", joined(expected.get<Fields>(), " "),
                 joined(found.get<Fields>(), " "));
  }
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
  const std::vector<Part> expected = parts_of(expected_text);
  const std::vector<Part> found = parts_of(found_text);
  std::vector<Difference> differences;
  for (const Mismatch& mismatch : compare(expected, found)) {
    // There is nothing to judge values by that netCDF-C's view leaves out.
    if (mismatch.how != Mismatch::extra || mismatch.part.kind != "X")
      differences.push_back(difference_of(mismatch));
  }
  return differences;
}

}  // namespace scifuzz::repro
