// Property: LAGraph_MMRead refuses a Matrix Market file, or gives a valid matrix that is safe to
// use, and that comes back equal when it is written and read again.
#include "graphblas/exercise.h"
#include "lagraph/equality.h"
#include "lagraph/readers.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz {
namespace {

void write_and_read_again(GrB_Matrix matrix) try {
  lagraph::require_equal(matrix, *lagraph::read_market(lagraph::write_market(matrix)),
                         "LAGraph: writing and reading a Matrix Market file gives");
} catch (const Refusal& refusal) {
  const std::string signature = "LAGraph: a Matrix Market file cannot be written and read again";
  if (is_wanted(signature)) report_wrong_value(signature, refusal.what());
}

}  // namespace
}  // namespace scifuzz

SCIFUZZ_TARGET(Bytes input) try {
  const graphblas::Matrix matrix = lagraph::read_market(input);
  graphblas::validate(*matrix);
  write_and_read_again(*matrix);
  return graphblas::exercise(*matrix);
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
