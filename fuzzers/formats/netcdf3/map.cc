#include "formats/netcdf3/map.h"

#include <array>

#include "formats/map_cursor.h"
#include "formats/netcdf3/magic.h"

namespace scifuzz::netcdf {
namespace {

using enum FieldKind;

std::uint64_t padded(std::uint64_t bytes) { return saturating_add(bytes, 3) / 4 * 4; }

std::uint64_t value_size(std::uint64_t type) {
  constexpr std::array<std::uint64_t, 12> sizes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
  return type < sizes.size() ? sizes[type] : 0;
}

class ClassicParser {
 public:
  explicit ClassicParser(Bytes file) : draft_(file) { draft_.map.big_endian = true; }

  FormatMap parse() && {
    Cursor header{draft_, "header", 0};
    header.signature("CDF");
    const std::uint64_t format = header.field("version", version, 1);
    count_size_ = format == 5 ? 8 : 4;
    offset_size_ = format == 1 ? 4 : 8;
    header.field("records", count, count_size_);
    list(header, "dimension list", "dimension", &ClassicParser::dimension);
    attributes(header);
    list(header, "variable list", "variable", &ClassicParser::variable);

    // Dropping an entry pulls in the rest of the header, and leaves the values where they are.
    for (Structure& structure : draft_.map.structures) {
      if (structure.removal)
        structure.removal->list_end = header ? header.position() : draft_.file.size();
    }
    for (const Range& range : values_) {
      Cursor cursor{draft_, "variable data", range.offset, range.size};
      cursor.field("values", data, cursor.remaining());
    }
    return std::move(draft_.map);
  }

 private:
  void list(Cursor& outer, std::string_view list_name, std::string_view entry_name,
            void (ClassicParser::*parse_entry)(Cursor&)) {
    Cursor cursor = outer.nested(list_name);
    cursor.field("tag", code, 4);
    const std::uint64_t entries = cursor.field("entries", count, count_size_);
    const Range count_field = cursor.last();
    for (std::uint64_t index = 0; index < entries && cursor; ++index) {
      Cursor entry = cursor.nested(entry_name);
      const std::uint64_t length = entry.field("name length", size, count_size_);
      entry.field("name", text, padded(length));
      (this->*parse_entry)(entry);
      entry.set_removal({.counts = {count_field}});
      cursor.resume_after(entry);
    }
    outer.resume_after(cursor);
  }

  void attributes(Cursor& outer) {
    list(outer, "attribute list", "attribute", &ClassicParser::attribute);
  }

  void dimension(Cursor& entry) { entry.field("length", size, count_size_); }

  void attribute(Cursor& entry) {
    const std::uint64_t type = entry.field("type", code, 4);
    const std::uint64_t length = entry.field("length", count, count_size_);
    entry.field("values", data, padded(saturating_multiply(length, value_size(type))));
  }

  void variable(Cursor& entry) {
    const std::uint64_t dimensions = entry.field("rank", rank, count_size_);
    for (std::uint64_t axis = 0; axis < dimensions && entry; ++axis) {
      entry.field("dimension id", number, count_size_);
    }
    attributes(entry);
    entry.field("type", code, 4);
    const std::uint64_t bytes = entry.field("size", size, count_size_);
    const std::uint64_t begin = entry.field("begin", address, offset_size_);
    if (entry) values_.push_back({begin, bytes});
  }

  MapDraft draft_;
  std::uint64_t count_size_ = 4;
  std::uint64_t offset_size_ = 4;
  std::vector<Range> values_;
};

}  // namespace

FormatMap map_classic(Bytes file) {
  return is_classic(file) ? ClassicParser{file}.parse() : FormatMap{};
}

}  // namespace scifuzz::netcdf
