#include "cfitsio/reader.h"

namespace scifuzz::cfitsio {
namespace {

struct Column {
  // `count` elements, from the start of a row on.
  void read_elements(LONGLONG row, LONGLONG count, LONGLONG text_width) const {
    int has_nulls = 0;
    std::array<double, 2> null{1};
    const auto read_as = [&](Conversion as) {
      reader.read(as_size(count), as.size, [&](void* out) {
        return TRY(fits_read_col, reader.file, as.type, number, row, 1, count, null.data(), out,
                   &has_nulls);
      });
    };
    if (type == TSTRING) return read_text(row, text_width);
    if (type == TLOGICAL || type == TBIT) return read_as({type, 1});
    const bool is_complex = type == TCOMPLEX || type == TDBLCOMPLEX;
    read_as(is_complex ? Conversion{TDBLCOMPLEX, 16} : Conversion{TDOUBLE, 8});
    if (reader.is_auditing() || count <= 0) return;
    if (!is_complex) read_as(conversion_for(as_size(count) + as_size(number)));
    if (int shown = 0; TRY(fits_get_col_display_width, reader.file, number, &shown))
      read_text(row, std::max<LONGLONG>(shown, width));  // An ASCII table gives its whole field.
  }

  void read_text(LONGLONG row, LONGLONG length) const {
    std::array<char, 1> null{};
    int has_nulls = 0;
    reader.read(saturating_add(as_size(length), 1), 1, [&](void* out) {
      auto* text = static_cast<char*>(out);
      return TRY(fits_read_col_str, reader.file, number, row, 1, 1, null.data(), &text, &has_nulls);
    });
  }

  void read_rows(const Slab& rows) const {
    const auto first = static_cast<LONGLONG>(rows.start[0]) + 1;
    const auto count = static_cast<LONGLONG>(rows.count[0]);
    if (!is_variable && type != TBIT && type != TSTRING)
      return read_elements(
          first, static_cast<LONGLONG>(saturating_multiply(rows.count[0], as_size(repeat))), 0);
    const LONGLONG step = reader.is_auditing() ? 1 : count / 4 + 1;
    for (LONGLONG row = first; row - first < count; row += step) {
      LONGLONG length = repeat;
      if (is_variable && !TRY(fits_read_descriptll, reader.file, number, row, &length, nullptr))
        return reader.outcome.count(note_failure());
      if (length != 0) read_elements(row, length, is_variable ? length : std::max(width, repeat));
    }
  }

  Reader& reader;
  int number;
  int type = 0;
  LONGLONG repeat = 0;
  LONGLONG width = 0;
  bool is_variable = false;
};

void describe(fitsfile* file, int column) {
  std::array<Text, 5> texts{};
  std::array<double, 2> scaling{};
  std::array<LONGLONG, 4> sizes{};
  int found = 0;
  TRY(fits_get_eqcoltypell, file, column, &found, sizes.data(), &sizes[1]);
  TRY(fits_read_tdimll, file, column, sizes.size(), &found, sizes.data());
  Text name{};
  TRY(fits_get_bcolparmsll, file, column, name.data(), texts[0].data(), texts[1].data(),
      sizes.data(), scaling.data(), &scaling[1], &sizes[1], texts[2].data());
  TRY(fits_get_colname, file, CASEINSEN, name.data(), texts[3].data(), &found);
}

}  // namespace

void Reader::read_table() {
  int columns = 0;
  LONGLONG rows = 0;
  if (!TRY(fits_get_num_cols, file, &columns) || !TRY(fits_get_num_rowsll, file, &rows))
    return outcome.count(note_failure());
  for (int number = 1; number <= columns; ++number) {
    if (!budget.take_object()) return outcome.count(too_many_objects(budget));
    Column column{*this, number};
    if (!TRY(fits_get_coltypell, file, number, &column.type, &column.repeat, &column.width))
      return outcome.count(note_failure());
    column.is_variable = column.type < 0;
    column.type = std::abs(column.type);
    if (!is_auditing()) describe(file, number);
    if (column.repeat != 0)
      for_each_strip({as_size(rows)}, saturating_multiply(as_size(column.repeat), 16),
                     [&](const Slab& strip) { column.read_rows(strip); });
  }
}

}  // namespace scifuzz::cfitsio
