#include "report/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.h"

namespace scifuzz::repro {

std::string format_table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], printable(row[column]).size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = column + 1 < row.size() ? widths[column] + 2 : 0;
      text += fmt::format("{:<{}}", printable(row[column]), width);
    }
    text += '\n';
  }
  return text;
}

std::vector<Row> without_empty_columns(std::vector<Row> rows) {
  for (std::size_t column = rows.at(0).size(); column-- > 0;) {
    if (std::any_of(rows.begin() + 1, rows.end(),
                    [&](const Row& row) { return !row[column].empty(); }))
      continue;
    for (Row& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
  }
  return rows;
}

}  // namespace scifuzz::repro
