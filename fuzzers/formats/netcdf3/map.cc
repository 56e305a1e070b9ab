#include "formats/netcdf3/map.h"

#include "formats/map_cursor.h"
#include "formats/netcdf3/magic.h"
#include "formats/netcdf3/resize.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

using enum FieldKind;

constexpr std::uint64_t longest_name = 256;   // NC_MAX_NAME
constexpr std::uint64_t highest_rank = 1024;  // NC_MAX_VAR_DIMS

enum Tag : std::uint64_t { dimension_tag = 10, variable_tag, attribute_tag };

class ClassicParser {
 public:
  explicit ClassicParser(Bytes file) : draft_(file) {
    draft_.map.big_endian = true;
    draft_.map.resize = resize_entry;
    draft_.map.sizes_to_try = entry_sizes;
  }

  FormatMap parse() && {
    Cursor header{draft_, "header", 0};
    header.signature("CDF");
    const std::uint64_t format = header.field("version", version, 1);
    count_size_ = format == 5 ? 8 : 4;
    offset_size_ = format == 1 ? 4 : 8;
    last_type_ = format == 5 ? 11 : 6;
    header.field("records", count, count_size_);
    list(header, dimension_tag, "dimension list", "dimension", &ClassicParser::dimension);
    attributes(header);
    list(header, variable_tag, "variable list", "variable", &ClassicParser::variable);
    if (!header && draft_.fields_left > 0) draft_.map.lost.push_back({{}, "header", {}});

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
  void list(Cursor& outer, Tag tag, std::string_view list_name, std::string_view entry_name,
            void (ClassicParser::*parse_entry)(Cursor&)) {
    Cursor cursor = outer.nested(list_name);
    const Stated stated_tag = cursor.stated("tag", code, 4);
    // An entry takes at least eight bytes.
    const std::uint64_t entries =
        cursor.bounded("entries", count, count_size_, 0, cursor.remaining() / 8);
    if (entries != 0) draft_.require(stated_tag, tag, tag);
    const Range count_field = cursor.last();
    for (std::uint64_t index = 0; index < entries && cursor; ++index) {
      Cursor entry = cursor.nested(entry_name);
      const std::uint64_t length = entry.bounded("name length", size, count_size_, 0, longest_name);
      entry.field("name", text, padded(length));
      name_ = as_text(draft_.file).substr(entry.last().offset, entry ? length : 0);
      (this->*parse_entry)(entry);
      entry.set_removal({.counts = {count_field}});
      cursor.resume_after(entry);
    }
    outer.resume_after(cursor);
  }

  void attributes(Cursor& outer) {
    fill_value_type_ = {};
    list(outer, attribute_tag, "attribute list", "attribute", &ClassicParser::attribute);
  }

  void dimension(Cursor& entry) {
    entry.bounded("length", size, count_size_, 0,
                  count_size_ == 4 ? 0xfffffffc : unlimited / 2 - 3);
    ++dimensions_;
  }

  void attribute(Cursor& entry) {
    const std::uint64_t type = entry.bounded("type", code, 4, 1, last_type_);
    const bool is_fill_value = name_ == "_FillValue" && in_variable_;
    if (is_fill_value) fill_value_type_ = entry.last();
    const std::uint64_t length = entry.bounded(
        "length", count, count_size_, is_fill_value ? 1 : 0,
        is_fill_value ? 1 : entry.remaining() / std::max<std::uint64_t>(value_size(type), 1));
    entry.field("values", data, padded(saturating_multiply(length, value_size(type))));
  }

  void variable(Cursor& entry) {
    const std::uint64_t dimensions = entry.bounded("rank", rank, count_size_, 0, highest_rank);
    for (std::uint64_t axis = 0; axis < dimensions && entry; ++axis) {
      entry.bounded("dimension id", number, count_size_, 0, dimensions_ - 1);
    }
    in_variable_ = true;
    attributes(entry);
    const std::uint64_t type = entry.bounded("type", code, 4, 1, last_type_);
    if (entry) draft_.require(fill_value_type_, type, type);
    const std::uint64_t bytes = entry.field("size", size, count_size_);
    const std::uint64_t begin = entry.field("begin", address, offset_size_);
    if (entry) values_.push_back({begin, bytes});
  }

  MapDraft draft_;
  std::uint64_t count_size_ = 4;
  std::uint64_t offset_size_ = 4;
  std::uint64_t last_type_ = 0;
  std::uint64_t dimensions_ = 0;
  bool in_variable_ = false;
  std::string_view name_;  // of the entry that is being read
  Stated fill_value_type_;
  std::vector<Range> values_;
};

}  // namespace

FormatMap map_classic(Bytes file) {
  return is_classic(file) ? ClassicParser{file}.parse() : FormatMap{};
}

}  // namespace scifuzz::netcdf
