#include "graphblas/description.h"

#include <algorithm>

namespace scifuzz::graphblas {
namespace {

namespace spelling = values::spelling;

bool is_named(std::size_t type, std::string_view part) {
  return value_types[type].name.find(part) != std::string_view::npos;
}

values::Description describe_entries(std::size_t type, GrB_Index rows, GrB_Index columns,
                                     const Entries& entries) {
  std::vector<std::string> items;
  for (const auto& [position, value] : entries) {
    const auto& [bits, number] = value;
    const std::string spelled =
        type >= first_complex_type
            ? spelling::list({spelling::real(number.real()), spelling::real(number.imag())})
        : is_named(type, "FP")   ? spelling::real(number.real())
        : is_named(type, "UINT") ? spelling::integer(static_cast<std::uint64_t>(bits))
                                 : spelling::integer(bits);
    items.push_back(spelling::list(
        {spelling::integer(position.first), spelling::integer(position.second), spelled}));
  }
  values::Description description;
  description.set("/", "shape",
                  spelling::list({spelling::integer(rows), spelling::integer(columns)}));
  description.set("/", "entries", spelling::list(items));
  return description;
}

// As a cast in C.
std::int64_t narrowed(std::int64_t value, std::size_t type) {
  if (is_named(type, "BOOL")) return value != 0 ? 1 : 0;
  const std::uint64_t spare = 64 - 8 * std::min<std::uint64_t>(value_types[type].size, 8);
  const std::uint64_t top = static_cast<std::uint64_t>(value) << spare;
  return is_named(type, "UINT") ? static_cast<std::int64_t>(top >> spare)
                                : static_cast<std::int64_t>(top) >> spare;
}

}  // namespace

values::Description description_of(GrB_Matrix matrix) {
  const GrbFile file = describe(matrix);
  return describe_entries(file.type, file.rows, file.columns, entries_of(matrix));
}

values::Description description_of(const Recipe& recipe) {
  Entries entries;
  for (const auto& [position, value] : recipe.entries) {
    std::complex<double> number = complex_from(value);
    if (is_named(recipe.type, "FC32")) number = std::complex<float>(number);
    if (is_named(recipe.type, "FP32")) number = static_cast<float>(value);
    entries[position] = {narrowed(value, recipe.type), number};
  }
  return describe_entries(recipe.type, recipe.rows, recipe.columns, entries);
}

}  // namespace scifuzz::graphblas
