#include <charconv>

#include "formats/fits/header.h"
#include "formats/fits/rules.h"
#include "formats/map_cursor.h"

namespace scifuzz::fits {
namespace {

using std::to_string;

constexpr std::uint64_t rows_listed = 8;

std::uint64_t take_number(std::string_view& text, std::uint64_t if_none) {
  text.remove_prefix(static_cast<std::size_t>(
      std::from_chars(text.data(), text.data() + text.size(), if_none).ptr - text.data()));
  return if_none;
}

// Of the element whose letter starts `form`. Zero for no such letter.
std::uint64_t bits_of(std::string_view form) {
  constexpr std::string_view letters = "XLBAIJEKDCPMQ";
  constexpr std::array<std::uint64_t, 13> bits{1, 8, 8, 8, 16, 32, 32, 64, 64, 64, 64, 128, 128};
  const std::size_t found = form.empty() ? letters.npos : letters.find(char(form[0] & ~' '));
  return found == letters.npos ? 0 : bits[found];
}

std::uint64_t bytes_for(std::uint64_t count, std::uint64_t bits) {
  return bits == 1 ? saturating_add(count, 7) / 8 : saturating_multiply(count, bits / 8);
}

class Table {
 public:
  Table(MapDraft& draft, Header& header, const Range& data)
      : draft_(draft), header_(header), data_(data) {}

  void map() {
    const Stated columns = header_.count("TFIELDS", 7);
    if (!columns || !draft_.require("value.most"_rule, columns, 0, 999)) return;
    if (is_tiled_) count_tiles();
    std::uint64_t width = 0;
    for (std::uint64_t column = 1; column <= columns.value; ++column) {
      const std::optional<std::uint64_t> size = map_column(to_string(column), width, columns);
      if (!size) return;
      width = saturating_add(width, *size);
    }
    if (is_ascii_ || !draft_.require("row.width"_rule, width_, width)) return;
    const Stated stated = header_.count("THEAP");
    const std::uint64_t rows_end = width * rows_.value;
    if (!draft_.require("heap.start"_rule, stated, rows_end, data_.size)) return;
    const std::uint64_t heap = stated ? stated.value : rows_end;
    for (const Arrays& arrays : arrays_)
      map_arrays(arrays, {data_.offset + heap, data_.size - heap});
  }

 private:
  struct Arrays {
    std::uint64_t offset;  // of the descriptor, in its row
    std::uint64_t number_size;
    std::uint64_t element_bits;
    bool holds_hcompress;
  };

  // Returns its width.
  std::optional<std::uint64_t> map_column(const std::string& number, std::uint64_t offset,
                                          const Stated& columns) {
    const Stated field = header_.field("TFORM" + number);
    std::string_view form = header_.text("TFORM" + number);
    const auto is_defined = [&](bool holds) {
      return draft_.require_that("column.form"_rule, holds, field && !holds ? field : columns,
                                 "a defined format for each column");
    };
    if (is_ascii_) {
      const bool has_letter = form.find_first_of("AIFEDaifed") == 0;
      form.remove_prefix(has_letter ? 1 : 0);
      const std::uint64_t width = take_number(form, 0);
      const Stated start = header_.count("TBCOL" + number);
      if (!is_defined(has_letter && width != 0 && start)) return {};
      draft_.require("column.within_row"_rule, start, 1,
                     width_.value + 1 - std::min(width, width_.value + 1));
      return width;
    }
    const std::uint64_t repeat = take_number(form, 1);
    const bool is_variable = form.find_first_of("PQpq") == 0;
    const std::uint64_t element_bits = bits_of(form.substr(is_variable ? 1 : 0));
    if (!is_defined(element_bits != 0 && (!is_variable || repeat <= 1))) return {};
    if (is_variable && repeat == 1) {
      arrays_.push_back({offset, bits_of(form) / 16, element_bits,
                         header_.text("TTYPE" + number) == "COMPRESSED_DATA" &&
                             header_.text("ZCMPTYPE") == "HCOMPRESS_1"});
    }
    return bytes_for(repeat, bits_of(form));
  }

  void count_tiles() {
    const bool is_an_image = header_.text("ZIMAGE") == "T";
    const Stated axes = header_.count("ZNAXIS");
    if (!draft_.require("value.most"_rule, axes, 0, 999)) return;
    if (is_an_image) header_.bytes_a_pixel("ZBITPIX");
    std::uint64_t tiles = is_an_image && axes.value == 0 ? 0 : 1;
    for (std::uint64_t axis = is_an_image ? 1 : 2; axis <= (is_an_image ? axes.value : 2); ++axis) {
      const std::uint64_t length = header_.count("ZNAXIS" + to_string(axis)).value;
      const Stated stated = header_.count(is_an_image ? "ZTILE" + to_string(axis) : "ZTILELEN");
      if (!draft_.require("tile.size"_rule, stated, 1, unlimited)) return;
      const std::uint64_t tile = stated ? stated.value : axis == 1 ? std::max(length, 1UL) : 1;
      tiles = saturating_multiply(tiles, length / tile + (length % tile != 0 ? 1 : 0));
      tile_pixels_ = saturating_multiply(tile_pixels_, tile);
    }
    draft_.require("tile.count"_rule, rows_, tiles);
  }

  void map_arrays(const Arrays& arrays, const Range& heap) {
    const std::uint64_t rows =
        draft_.checks_rules() ? rows_.value : std::min(rows_.value, rows_listed);
    for (std::uint64_t row = 0; row < rows && draft_.goes_on(); ++row) {
      Cursor cursor{draft_, "array descriptor", data_.offset + row * width_.value + arrays.offset};
      const Stated count = cursor.stated("length", FieldKind::count, arrays.number_size);
      const Stated start = cursor.stated("heap offset", FieldKind::size, arrays.number_size);
      const std::uint64_t size = bytes_for(count.value, arrays.element_bits);
      if (size == 0 ||
          !draft_.require("heap.array"_rule, count, 0, heap.size * 8 / arrays.element_bits) ||
          !draft_.require("heap.array"_rule, start, 0, heap.size - size))
        continue;
      Cursor array{draft_, "array", heap.offset + start.value, size};
      if (arrays.holds_hcompress) map_hcompress(array);
      const Stated values = array.stated("values", FieldKind::data, array.remaining());
      if (!values || !is_tiled_ || !draft_.lists_fields()) continue;
      draft_.map.encoded.push_back(values);
      draft_.map.pointers.push_back({start, {}, values});
    }
  }

  void map_hcompress(Cursor& stream) const {
    stream.field("signature", FieldKind::signature, 2);
    const Stated rows = stream.stated("rows", FieldKind::count, 4);
    const Stated columns = stream.stated("columns", FieldKind::count, 4);
    if (!draft_.require("tile.hcompress"_rule, rows, 1,
                        tile_pixels_ / std::max(columns.value, 1UL)))
      draft_.blame_too(columns, 1, tile_pixels_ / std::max(rows.value, 1UL));
    stream.field("scale", FieldKind::number, 4);
    stream.field("sum", FieldKind::number, 8);
    for (int quadrant = 0; quadrant < 3; ++quadrant)
      stream.field("bit planes", FieldKind::count, 1);
  }

  MapDraft& draft_;
  Header& header_;
  Range data_;
  bool is_ascii_ = header_.text("XTENSION") == "TABLE";
  bool is_tiled_ = header_.text("ZIMAGE") == "T" || header_.text("ZTABLE") == "T";
  Stated width_ = header_.count("NAXIS1");
  Stated rows_ = header_.count("NAXIS2");
  std::uint64_t tile_pixels_ = 1;
  std::vector<Arrays> arrays_;
};

}  // namespace

void map_table(MapDraft& draft, Header& header, const Range& data) {
  Table{draft, header, data}.map();
}

}  // namespace scifuzz::fits
