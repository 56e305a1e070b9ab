// Property: a matrix of any layout and type comes back equal through both dialects of .grb and
// through every compression.
#include "base/text.h"
#include "graphblas/binary_io.h"
#include "graphblas/comparison.h"
#include "graphblas/recipe.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz::graphblas {
namespace {

std::string difference_in(Bytes file, const std::string& route,
                          const std::vector<std::string>& facts) {
  try {
    const Matrix matrix = route == "blob" ? deserialize(file) : binread(file);
    return first_difference(facts, facts_of(*matrix, route != "lagraph"));
  } catch (const Refusal& refusal) {
    return std::string("refused: ") + refusal.what();
  }
}

}  // namespace
}  // namespace scifuzz::graphblas

SCIFUZZ_TARGET(Bytes input) {
  using namespace graphblas;
  const Recipe recipe = recipe_from(input);
  const Matrix matrix = build(recipe);
  Outcome outcome;
  const auto expect_equal = [&](const std::string& name, const std::string& route, Buffer file) {
    const std::vector<std::string> facts = facts_of(*matrix, route != "lagraph");
    const std::string difference = difference_in(file, route, facts);
    const std::string signature = "GraphBLAS: " + name + " does not give the matrix back";
    outcome.count(read_if(difference.empty()));
    if (difference.empty() || !is_wanted(signature)) return;
    Witness witness{
        std::move(file),
        {{"target", "grb_roundtrip"}, {"read", route}, {"expected", joined(facts, "\n")}}};
    witness.set_recipe(input);
    report_wrong_value(signature, difference, std::move(witness));
  };

  expect_equal("the Python dialect", "python", binwrite(*matrix, Dialect::python));
  if (recipe.type < first_complex_type) {
    expect_equal("the LAGraph dialect", "lagraph", binwrite(*matrix, Dialect::lagraph));
  }
  for (const auto& compression : compressions) {
    expect_equal(std::string("a blob with compression ") + compression.name, "blob",
                 graphblas::serialize(*matrix, compression.method));
  }
  return outcome;
}

SCIFUZZ_WITNESS(const Witness& witness) {
  const std::string difference =
      graphblas::difference_in(witness.file, witness.text("read"), witness.lines("expected"));
  if (!difference.empty()) report_wrong_value(witness.text("signature"), difference);
  return {.read = 1};
}
