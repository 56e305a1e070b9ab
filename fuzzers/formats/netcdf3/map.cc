#include "formats/netcdf3/map.h"

#include "formats/map_cursor.h"
#include "formats/netcdf3/layout.h"
#include "formats/netcdf3/magic.h"
#include "formats/netcdf3/resize.h"
#include "formats/netcdf3/rules.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

using enum FieldKind;

constexpr std::uint64_t highest_rank = 1024;

constexpr Sizes name_sizes = around({1, longest_name, 1024});
constexpr Sizes ranks = around({1, 4, 32, highest_rank});
constexpr Sizes types = around({2, 5, 8, 11});
constexpr Sizes dimension_ids = around({1});
constexpr Sizes lengths = around({1, 4, 1024, 8192});  // The library reads in blocks of 8 KiB.

enum Tag : std::uint64_t { dimension_tag = 10, variable_tag, attribute_tag };

bool is_well_spelled(std::string_view name) {
  return !name.ends_with(' ') && std::none_of(name.begin(), name.end(), [](unsigned char letter) {
    return letter < ' ' || letter == '/' || letter == 0x7f;
  });
}

class ClassicParser {
 public:
  ClassicParser(Bytes file, Purpose purpose) : draft_(file, purpose, {&"header.fits"_rule}) {
    draft_.map.big_endian = true;
    draft_.map.resize = resize_entry;
    Cursor cursor{draft_, "header", 0};
    cursor.signature("CDF");
    format_ = cursor.field("version", version, 1);
    count_size_ = format_ == 5 ? 8 : 4;
    cursor.field("records", count, count_size_);
    header.records = cursor.tag(Classic::records, &lengths);
    if (!header.is_streamed()) draft_.require("records"_rule, header.records, 0, unlimited / 2);
    list(cursor, dimension_tag, "dimension list", "dimension", &ClassicParser::dimension);
    attributes(cursor);
    list(cursor, variable_tag, "variable list", "variable", &ClassicParser::variable);
    header.end = cursor.position();
    is_whole_ = static_cast<bool>(cursor);
  }

  FormatMap map() && {
    if (is_whole_ && draft_.checks_rules() && draft_.errors() == 0) check_places(draft_, header);
    // Dropping an entry pulls in the rest of the header, and leaves the values where they are.
    for (Structure& structure : draft_.map.structures) {
      if (structure.removal)
        structure.removal->list_end = is_whole_ ? header.end : draft_.file.size();
    }
    for (const ClassicHeader::Variable& variable : header.variables) {
      const Range values{variable.begin.value, variable.size.value};
      if (draft_.lists_fields()) draft_.map.pointers.push_back({variable.begin, {}, values});
      Cursor cursor{draft_, "variable data", values.offset, values.size};
      cursor.field("values", data, cursor.remaining());
    }
    return draft_.finish();
  }

  ClassicHeader header;

 private:
  using ParseEntry = void (ClassicParser::*)(Cursor&, const Stated& name);

  void list(Cursor& outer, Tag tag, std::string_view list_name, std::string_view entry_name,
            ParseEntry parse_entry) {
    Cursor cursor = outer.nested(list_name);
    const Stated stated_tag = cursor.stated("tag", code, 4);
    const Stated entries = cursor.stated("entries", count, count_size_);
    // An entry takes at least eight bytes.
    const bool fits = draft_.require("list.count"_rule, entries, 0, (cursor.remaining() + 7) / 8);
    if (entries.value != 0 || stated_tag.value != 0)
      draft_.require("list.tag"_rule, stated_tag, tag);
    stop_unless(fits, cursor);
    std::vector<Stated> names;
    for (std::uint64_t index = 0; index < entries.value && cursor; ++index) {
      Cursor entry = cursor.nested(entry_name);
      const Stated own_name = name(entry);
      if (draft_.checks_rules()) names.push_back(own_name);
      (this->*parse_entry)(entry, own_name);
      entry.set_removal({.counts = {entries}});
      cursor.resume_after(entry);
    }
    draft_.require_distinct("name.unique"_rule, std::move(names));
    outer.resume_after(cursor);
  }

  // Each field's place depends on all before it, so what follows a wrong count would only be noise.
  void stop_unless(bool holds, Cursor& cursor) const {
    if (!holds && !draft_.lists_fields()) cursor.stop();
  }

  Stated name(Cursor& entry) {
    entry.field("name length", size, count_size_);
    const Stated length = entry.resizable(name_sizes);
    draft_.require("name.empty"_rule, length, 1, unlimited);
    const bool is_short = draft_.require("name.length"_rule, length, 0, longest_name);
    stop_unless(is_short || length.value <= entry.remaining(), entry);
    const Stated letters = entry.measured(length, "name", text, 1, 4);
    draft_.require_that("name.characters"_rule,
                        !is_short || is_well_spelled(draft_.text_of(letters)), letters,
                        "only printable characters");
    return letters;
  }

  Stated type(Cursor& entry, Classic role) {
    entry.field("type", code, 4);
    draft_.require("type"_rule, entry.last(), 1, format_ == 5 ? 11 : 6);
    return entry.tag(role, &types);
  }

  void attributes(Cursor& outer) {
    fill_type_ = fill_length_ = {};
    list(outer, attribute_tag, "attribute list", "attribute", &ClassicParser::attribute);
  }

  void dimension(Cursor& entry, const Stated& /*name*/) {
    entry.bounded("dimension.length"_rule, "length", size, count_size_, 0,
                  format_ == 5 ? unlimited / 2 - 3 : 0xfffffffc);
    const Stated& length = dimensions_.emplace_back(entry.tag(Classic::shape, &lengths));
    if (length && length.value == 0 && std::exchange(has_unlimited_, true))
      draft_.require("dimension.unlimited"_rule, length, 1, unlimited);
  }

  void attribute(Cursor& entry, const Stated& own_name) {
    const Stated own_type = type(entry, Classic::attribute_type);
    const std::uint64_t unit = value_size(own_type.value);
    stop_unless(unit != 0, entry);
    entry.field("length", count, count_size_);
    const Stated length = entry.tag(Classic::attribute_length, &lengths);
    stop_unless(draft_.require("attribute.length"_rule, length, 0,
                               entry.remaining() / std::max<std::uint64_t>(unit, 1)),
                entry);
    entry.measured(length, "values", data, unit, 4);
    if (draft_.text_of(own_name) != "_FillValue") return;
    fill_type_ = own_type;
    fill_length_ = length;
  }

  void variable(Cursor& entry, const Stated& own_name) {
    ClassicHeader::Variable own;
    own.name = own_name;
    entry.bounded("variable.rank"_rule, "rank", rank, count_size_, 0, highest_rank);
    const Stated axes = entry.tag(Classic::rank, &ranks);
    stop_unless(axes.value <= std::max(highest_rank, entry.remaining() / count_size_), entry);
    entry.counted(axes, count_size_);
    for (std::uint64_t axis = 0; axis < axes.value && entry; ++axis) {
      entry.field("dimension id", number, count_size_);
      add_axis(own, entry.tag(Classic::shape, &dimension_ids), axis == 0);
    }
    attributes(entry);
    const Stated own_type = type(entry, Classic::shape);
    if (value_size(own_type.value) != 0)
      draft_.require_equal("fill_value.type"_rule, fill_type_, own_type);
    draft_.require("fill_value.count"_rule, fill_length_, 1);
    own.bytes = value_size(own_type.value);
    for (const Stated& factor : own.factors)
      own.bytes = saturating_multiply(own.bytes, factor.value);
    own.size = entry.stated("size", size, count_size_);
    own.begin = entry.stated("begin", address, format_ == 1 ? 4 : 8);
    if (entry) header.variables.push_back(std::move(own));
  }

  void add_axis(ClassicHeader::Variable& variable, const Stated& id, bool is_first) {
    if (id.value >= dimensions_.size()) {
      dimensions_.empty()
          ? draft_.require_that("variable.dimension"_rule, false, id, "none: the file has none")
          : draft_.require("variable.dimension"_rule, id, 0, dimensions_.size() - 1);
      return;
    }
    const Stated& length = dimensions_[id.value];
    // Those of length 1 are many in a variable of high rank, and never to blame.
    if (length.value > 1 && variable.factors.size() < 64) variable.factors.push_back(length);
    if (length.value != 0) return;
    variable.has_records = true;
    if (!draft_.require_that("variable.unlimited"_rule, is_first, id,
                             "a dimension of fixed length"))
      draft_.blame_too(length, 1);
  }

  MapDraft draft_;
  std::uint64_t format_ = 1;
  std::uint64_t count_size_ = 4;
  std::vector<Stated> dimensions_;
  bool has_unlimited_ = false;
  bool is_whole_ = false;
  Stated fill_type_;  // in the latest list of attributes
  Stated fill_length_;
};

}  // namespace

FormatMap map_classic(Bytes file, Purpose purpose) {
  return is_classic(file) ? ClassicParser{file, purpose}.map() : FormatMap{};
}

ClassicHeader header_of(Bytes file, Purpose purpose) { return ClassicParser{file, purpose}.header; }

}  // namespace scifuzz::netcdf
