#include "formats/nczarr/remodel.h"

#include <algorithm>

#include "formats/nczarr/archive.h"
#include "formats/nczarr/json.h"
#include "formats/nczarr/map.h"
#include "formats/tokens.h"

namespace scifuzz::nczarr {
namespace {

using Words = std::vector<std::string_view>;

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string other_text(std::string_view key, std::string_view current, Random& random) {
  static const Words any{
      "",        "/",          "..",    "a/b",     "/g/x",    "NaN",     "-Infinity",
      "F",       "C",          ".",     "\\u0000", "\\",      "\\ud800", "zlib",
      "shuffle", "fletcher32", "blosc", "scalar",  "chunked", "AAAA",    "_Anonymous_Dim_2",
      "_scalar_"};
  constexpr std::array<std::size_t, 6> lengths{63, 128, 255, 256, 257, 5000};
  const bool is_a_type = key == in_quotes("dtype") || current.find_first_of("<>|") == 1;
  if (is_a_type && random.below(4) != 0) {
    return std::string{"<>|"[random.below(3)], "iufSUbcJM"[random.below(9)]} +
           (random.below(3) == 0 ? other_number("", random) : std::to_string(1 << random.below(4)));
  }
  if (random.below(4) == 0) return std::string(lengths[random.below(lengths.size())], 'n');
  return std::string(random.pick(any));
}

std::string other_value(const JsonValue& value, std::string_view json, Random& random) {
  static const Words any{"null",
                         "true",
                         "[]",
                         "{}",
                         "[[]]",
                         "[null]",
                         "\"\"",
                         "0",
                         "-1",
                         "1.5",
                         "1e999",
                         "NaN",
                         "[1,\"a\"]",
                         R"({"id":"zlib"})",
                         R"([{"id":"shuffle","elementsize":0}])"};
  const std::string current{json.substr(value.offset, value.size)};
  switch (random.below(8)) {
    case 0: return std::string(random.pick(any));
    case 1: return '[' + current + (random.below(2) == 0 ? ',' + current : "") + ']';
    default: break;
  }
  if (value.kind == JsonValue::word) return other_number(current, random);
  if (value.kind == JsonValue::text)
    return in_quotes(other_text(json.substr(value.key.offset, value.key.size), current, random));
  if (random.below(8) != 0) return std::string(random.pick(any));
  // The library has room for 1,024 dimensions.
  const std::size_t count = random.below(2) == 0 ? 1023 + random.below(3) : random.below(40);
  std::string list = "[1";
  for (std::size_t item = 1; item < count; ++item) list += ",1";
  return random.below(2) == 0 ? list + ']' : std::string(count, '[') + std::string(count, ']');
}

bool change_json(std::string& json, const Member& other, Random& random) {
  const std::vector<JsonValue> values = values_of(json);
  if (values.empty()) return false;
  const JsonValue& value = random.pick(values);
  const std::vector<JsonValue> others = values_of(is_metadata(other.name) ? other.content : json);
  const auto part_of_other = [&](const Range& part) {
    return (is_metadata(other.name) ? other.content : json).substr(part.offset, part.size);
  };
  const std::uint64_t roll = others.empty() ? 9 : random.below(12);
  if (roll < 2) {
    json.erase(value.entry.offset, value.entry.size);
  } else if (roll == 2) {
    json.insert(value.entry.offset, json.substr(value.entry.offset, value.entry.size));
  } else if (roll == 3) {
    json.replace(value.offset, value.size, part_of_other(random.pick(others)));
  } else if (roll == 4 && value.key.size != 0) {
    const Range key = random.pick(others).key;
    json.replace(value.key.offset, value.key.size,
                 key.size != 0 ? part_of_other(key) : in_quotes(other_text({}, {}, random)));
  } else if (roll == 5 && random.below(4) == 0) {
    json.resize(value.offset + random.below(value.size + 1));
  } else {
    json.replace(value.offset, value.size, other_value(value, json, random));
  }
  return true;
}

// It stays within the folder that the first member names, and no two get the same name.
bool change_members(std::vector<Member>& members, std::size_t index, Random& random) {
  static const Words names{".zarray", ".zattrs", ".zgroup",   ".zmetadata", ".nczarr",   "0",
                           "0.0",     "0/0",     "v/.zarray", "g/.zgroup",  "../.zarray"};
  if (members.size() > 1 && random.below(2) == 0) {
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(index));
    return true;
  }
  const std::string beside = random.pick(members).name;
  Member copy{beside.substr(0, beside.rfind('/') + 1), members[index].content};
  if (random.below(6) == 0) copy.name += std::string(255 + random.below(3), 'n') + '/';
  copy.name += random.pick(names);
  if (std::ranges::count(members, copy.name, &Member::name) != 0) return false;
  members.push_back(std::move(copy));
  return true;
}

}  // namespace

bool remodel(const FormatMap& /*map*/, Buffer& file, Random& random) {
  std::vector<Member> members = members_of(file);
  if (members.empty()) return false;
  const std::size_t index = random.below(members.size());
  std::string& content = members[index].content;
  if (random.below(12) == 0) {
    if (!change_members(members, index, random)) return false;
  } else if (is_metadata(members[index].name)) {
    if (!change_json(content, Member{random.pick(members)}, random)) return false;
  } else {
    if (random.below(3) != 0) return false;
    content.resize(random.below(2 * content.size() + 2), '\1');
  }
  file = archive_of(members);
  return true;
}

}  // namespace scifuzz::nczarr
