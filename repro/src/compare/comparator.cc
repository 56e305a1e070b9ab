#include "compare/comparator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <optional>

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int deepest = 200;
constexpr std::size_t longest_shown = 80;

struct Number {
  long double value;  // which holds any integer of 64 bits
  bool is_integer;
};

const Tree* tagged(const Tree& value, const char* tag) {
  return value.size() == 1 && value.contains(tag) ? &value[tag] : nullptr;
}

std::optional<Number> number_in(const Tree& value) {
  if (value.is_boolean()) return Number{value.get<bool>() ? 1.0L : 0.0L, true};
  if (value.is_number()) return Number{value.get<long double>(), value.is_number_integer()};
  const Tree* digits = tagged(value, "number");
  if (digits == nullptr || !digits->is_string()) return {};
  const std::string text = *digits;
  char* end = nullptr;
  const long double number = std::strtold(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size()) return {};
  return Number{number, text != "-0" && text.find_first_not_of("-0123456789") == std::string::npos};
}

// A language without integers prints a large float as digits that only round to it.
bool is_same_number(const Number& expected, const Number& found) {
  if (expected.is_integer) return expected.value == found.value;
  const auto wanted = static_cast<double>(expected.value);
  const auto given = static_cast<double>(found.value);
  return std::isnan(wanted) ? std::isnan(given)
                            : wanted == given && std::signbit(wanted) == std::signbit(given);
}

std::optional<std::string> hex_in(const Tree& value) {
  if (value.is_string())
    return fmt::format("{:02x}", fmt::join(as_bytes(value.get_ref<const std::string&>()), ""));
  const Tree* digits = tagged(value, "bytes");
  if (digits == nullptr || !digits->is_string()) return {};
  std::string hex = *digits;
  for (char& digit : hex)
    digit = static_cast<char>(std::tolower(static_cast<unsigned char>(digit)));
  return hex;
}

bool has_same_members(const Tree& expected, const Tree& found) {
  if (!expected.is_object() || !found.is_object() || expected.size() != found.size()) return false;
  for (auto one = expected.begin(), other = found.begin(); one != expected.end(); ++one, ++other) {
    if (one.key() != other.key() || !is_same_value(*one, *other)) return false;
  }
  return true;
}

std::string position_in(Extents shape, std::uint64_t index) {
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::uint64_t length = std::max<std::uint64_t>(shape[axis], 1);
    shape[axis] = index % length;
    index /= length;
  }
  return joined(shape);
}

std::optional<Mismatch> mismatch_of(const Part& part, const Tree& found) {
  const Tree& expected = part.value;
  if (!part.is_a_list && part.is_same(expected, found)) return {};
  if (!part.is_a_list || !found.is_array()) return Mismatch{Mismatch::value, part, expected, found};
  for (std::size_t at = 0; at < std::min(expected.size(), found.size()); ++at) {
    if (!part.is_same(expected[at], found[at]))
      return Mismatch{Mismatch::element, part, expected[at], found[at],
                      position_in(part.shape, at)};
  }
  if (expected.size() == found.size()) return {};
  return Mismatch{Mismatch::length, part, expected, found};
}

}  // namespace

std::vector<Mismatch> compare(const std::vector<Part>& expected, const std::vector<Part>& found) {
  static const Tree nothing = Tree::value_t::discarded;
  const auto key = [](const Part& part) { return std::tie(part.kind, part.owner, part.name); };
  std::map<decltype(key(found[0])), const Part*> unmatched;
  for (const Part& part : found) unmatched.emplace(key(part), &part);
  std::vector<Mismatch> all;
  for (const Part& part : expected) {
    const auto twin = unmatched.extract(key(part));
    if (!twin) {
      all.push_back({Mismatch::missing, part, part.value, nothing});
    } else if (const std::optional<Mismatch> one = mismatch_of(part, twin.mapped()->value)) {
      all.push_back(*one);
    }
  }
  for (const Part& part : found) {
    if (unmatched.contains(key(part))) all.push_back({Mismatch::extra, part, nothing, part.value});
  }
  return all;
}

Tree parse_tree(std::string_view text) try {
  // A pass of its own, since the library's parser takes quadratic time when it has a callback.
  Tree tree = Tree::parse(text);
  std::vector<std::pair<const Tree*, int>> open{{&tree, 0}};
  while (!open.empty()) {
    const auto [node, depth] = open.back();
    open.pop_back();
    if (depth > deepest) fail("is nested more than {} deep", deepest);
    for (const Tree& child : *node) {
      if (child.is_structured()) open.emplace_back(&child, depth + 1);
    }
  }
  return tree;
} catch (const Tree::exception& error) {
  const std::string_view message = error.what();
  fail("is not JSON: {}", message.substr(message.find("] ") + 2, 200));
}

bool is_same_value(const Tree& expected, const Tree& found) {
  if (tagged(expected, "any") != nullptr) return true;
  if (const auto number = number_in(expected)) {
    const auto other = number_in(found);
    return other && is_same_number(*number, *other);
  }
  if (const auto hex = hex_in(expected)) {
    const auto other = hex_in(found);
    const bool may_be_padded = expected.is_string();
    return other && other->starts_with(*hex) &&
           (may_be_padded ? other->find_first_not_of('0', hex->size()) == std::string::npos
                          : *other == *hex);
  }
  if (expected.is_array())
    return found.is_array() &&
           std::equal(expected.begin(), expected.end(), found.begin(), found.end(), is_same_value);
  if (const Tree* fields = tagged(expected, "fields"))
    return tagged(found, "fields") != nullptr && has_same_members(*fields, found["fields"]);
  return expected == found;
}

std::string shown(const Tree& value) {
  if (value.is_discarded()) return "none";
  const Tree* digits = tagged(value, "number");
  const std::string text = digits != nullptr && digits->is_string() ? digits->get<std::string>()
                                                                    : value.dump(-1, ' ', true);
  return text.size() > longest_shown ? text.substr(0, longest_shown) + "..." : text;
}

}  // namespace scifuzz::repro
