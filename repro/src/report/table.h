#pragma once

#include <string>
#include <vector>

namespace scifuzz::repro {

using Row = std::vector<std::string>;

// Aligned columns for a terminal, with each cell made printable.
std::string format_table(const std::vector<Row>& rows);

// The first row has the headings.
std::vector<Row> without_empty_columns(std::vector<Row> rows);

}  // namespace scifuzz::repro
