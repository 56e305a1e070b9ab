#include "formats/lagraph_set/map.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/grb_blob/map.h"
#include "formats/map_cursor.h"
#include "formats/tokens.h"

namespace scifuzz::lagraph {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr unsigned deepest_nesting = 16;

// The header's members have no fixed keys, and LAGraph goes by their order.
struct Part {
  std::string_view structure;
  std::string_view value;
};
constexpr Part whole{"JSON header", "value"};
constexpr std::array<Part, 3> header_parts{
    {{"LAGraph version", "number"}, {"GraphBLAS version", "value"}, {"collection", "item"}}};
constexpr std::array<Part, 3> item_parts{
    {{"item name", "name"}, {"item type", "type"}, {"item size", "bytes"}}};

class HeaderParser {
 public:
  explicit HeaderParser(MapDraft& draft)
      : draft_(draft), text_(as_text(draft.file).substr(0, as_text(draft.file).find('\0'))) {
    value(whole, 0);
  }

  [[nodiscard]] std::uint64_t blobs_start() const { return text_.size() + 1; }
  std::vector<std::uint64_t> blob_sizes;

 private:
  char next() {
    at_ = std::min(text_.find_first_not_of(spaces, at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char mark) {
    const bool is_there = next() == mark;
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  // With the blanks after it, which are room for a longer one.
  bool token(std::string_view structure, std::string_view name) {
    const bool is_string = next() == '"';
    std::size_t end =
        is_string ? text_.find('"', at_ + 1) : text_.find_first_of(",:]} \t\r\n", at_);
    if (end == text_.npos || end == at_) return false;
    end = std::min(text_.find_first_not_of(' ', end + (is_string ? 1 : 0)), text_.size());
    Cursor cursor{draft_, structure, at_};
    cursor.field(name, FieldKind::text, end - at_);
    if (name == item_parts[2].value)
      std::from_chars(&text_[at_], text_.data() + end, blob_sizes.emplace_back());
    at_ = end;
    return static_cast<bool>(cursor);
  }

  bool value(const Part& part, unsigned depth) {
    const char opening = next();
    if (opening != '{' && opening != '[') return token(part.structure, part.value);
    if (depth == deepest_nesting) return false;
    const std::size_t start = at_++;
    const char closing = opening == '{' ? '}' : ']';
    for (std::size_t index = 0; !take(closing); ++index) {
      if (index > 0 && !take(',')) return false;
      const auto& parts = depth == 0 ? header_parts : item_parts;
      const Part& inner = opening == '{' && index < parts.size() ? parts[index] : part;
      if (opening == '{' && !(token(inner.structure, "key") && take(':'))) return false;
      if (!value(inner, depth + 1)) return false;
    }
    draft_.map.structures.push_back(
        {{start, at_ - start}, opening == '{' ? "JSON object" : "JSON array", {}});
    return true;
  }

  MapDraft& draft_;
  std::string_view text_;
  std::size_t at_ = 0;
};

void add_blob(FormatMap& map, Bytes blob, std::uint64_t offset) {
  FormatMap inner = graphblas::map_blob(blob);
  for (Field& field : inner.fields) {
    field.offset += offset;
    field.structure += map.structures.size();
    map.fields.push_back(field);
  }
  for (Structure& structure : inner.structures) {
    structure.offset += offset;
    map.structures.push_back(structure);
  }
  for (Checksum& checksum : inner.checksums) {
    checksum.field.offset += offset;
    checksum.covered.offset += offset;
    map.checksums.push_back(checksum);
  }
}

}  // namespace

bool is_set(Bytes file) {
  const std::string_view start = as_text(file).substr(0, 64);
  const std::size_t first = start.find_first_not_of(spaces);
  return first != start.npos && start[first] == '{' && start.find("\"LAGraph\"") != start.npos;
}

FormatMap map_set(Bytes file, Purpose purpose) {
  MapDraft draft{file, purpose};
  const HeaderParser header{draft};
  std::uint64_t offset = header.blobs_start();
  for (const std::uint64_t stated : header.blob_sizes) {
    if (offset >= file.size()) break;
    const std::uint64_t size = std::min(stated, file.size() - offset);
    add_blob(draft.map, file.subspan(offset, size), offset);
    offset += size;
  }
  return draft.finish();
}

bool change_header(const FormatMap& map, Buffer& file, Random& random) {
  static const std::vector<std::string> values{
      "null", "true", "\"\"", "[]", "{}", "[1]", "[1,1]", "[1,1,1]", "{\"\":1}", "\"bool\"",
      "\"int8_t\"", "\"double\"", "\"user\"", "{\"LAGraph\":[1,0,0]}",
      // Names are kept in 128 bytes.
      '"' + std::string(127, 'n') + '"', '"' + std::string(128, 'n') + '"',
      '"' + std::string(300, 'n') + '"'};
  const std::size_t header_size = as_text(file).find('\0');
  std::vector<Range> parts;
  for (const Structure& structure : map.structures) {
    if (structure.end() <= header_size) parts.push_back(structure);
  }
  if (parts.empty()) return false;
  const Range& part = random.pick(parts);
  const std::string_view old = as_text(file).substr(part.offset, part.size);
  const bool is_number = old[0] >= '0' && old[0] <= '9';
  replace_token(
      file, part,
      random.below(4) < (is_number ? 3U : 1U) ? other_number(old, random) : random.pick(values));
  return true;
}

}  // namespace scifuzz::lagraph
