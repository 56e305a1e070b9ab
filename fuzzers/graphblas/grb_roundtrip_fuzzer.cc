// Property: a matrix of any layout and type comes back equal through both dialects of .grb and
// through every compression.
#include "graphblas/binary_io.h"
#include "graphblas/comparison.h"
#include "graphblas/recipe.h"
#include "support/target.h"
#include "support/wrong_value.h"

SCIFUZZ_TARGET(Bytes input) {
  using namespace graphblas;
  const Recipe recipe = recipe_from(input);
  const Matrix matrix = build(recipe);
  Outcome outcome;
  const auto expect_equal = [&](const std::string& route, bool with_settings, auto round_trip) {
    std::string difference;
    try {
      difference = first_difference(*matrix, *round_trip(), with_settings);
    } catch (const Refusal& refusal) {
      report_wrong_value(route + " refuses a valid matrix", refusal.what());
    }
    if (!difference.empty()) report_wrong_value(route + " changes the matrix", difference);
    outcome.count(Visit::read);
  };

  expect_equal("the Python dialect", true,
               [&] { return binread(binwrite(*matrix, Dialect::python)); });
  if (recipe.type < first_complex_type) {
    expect_equal("the LAGraph dialect", false,
                 [&] { return binread(binwrite(*matrix, Dialect::lagraph)); });
  }
  for (const auto& compression : compressions) {
    expect_equal(std::string("a blob with compression ") + compression.name, true,
                 [&] { return deserialize(serialize(*matrix, compression.method)); });
  }
  return outcome;
}
