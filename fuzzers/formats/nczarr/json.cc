#include "formats/nczarr/json.h"

#include <algorithm>

namespace scifuzz::nczarr {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::size_t end_of_token(std::string_view json, std::size_t start) {
  if (json[start] != '"')
    return std::min(json.find_first_of(" \t\r\n{}[]:,\"", start), json.size());
  std::size_t end = start + 1;
  while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, json.size());
}

// The comma after it, or else the one before.
void finish(JsonValue& value, std::size_t end, std::string_view json) {
  value.size = end - value.offset;
  const std::size_t after = json.find_first_not_of(blanks, end);
  const std::size_t before = json.substr(0, value.entry.offset).find_last_not_of(blanks);
  if (after != json.npos && json[after] == ',') {
    end = after + 1;
  } else if (before != json.npos && json[before] == ',') {
    value.entry.offset = before;
  }
  value.entry.size = end - value.entry.offset;
}

}  // namespace

std::vector<JsonValue> values_of(std::string_view json) {
  std::vector<JsonValue> values;
  std::vector<std::size_t> open;
  Range key;
  for (std::size_t at = 0; (at = json.find_first_not_of(" \t\r\n:,", at)) != json.npos;) {
    const char first = json[at];
    if (first == '}' || first == ']') {
      ++at;
      if (open.empty()) continue;
      finish(values[open.back()], at, json);
      open.pop_back();
      continue;
    }
    const bool opens = first == '{' || first == '[';
    const std::size_t end = opens ? at + 1 : end_of_token(json, at);
    const std::size_t next = json.find_first_not_of(blanks, end);
    if (first == '"' && next != json.npos && json[next] == ':') {
      key = {at, end - at};
    } else {
      const JsonValue::Kind kind = first == '{'   ? JsonValue::object
                                   : first == '[' ? JsonValue::list
                                   : first == '"' ? JsonValue::text
                                                  : JsonValue::word;
      const Range inherited = key.size != 0 || open.empty() ? key : values[open.back()].key;
      const std::size_t start = key.size != 0 ? key.offset : at;
      values.push_back({{at, end - at}, kind, inherited, {start, end - start}});
      opens ? open.push_back(values.size() - 1) : finish(values.back(), end, json);
      key = {};
    }
    at = end;
  }
  return values;
}

}  // namespace scifuzz::nczarr
