// Property: LAGraph_SLoadSet refuses a .lagraph file, or gives matrices that are safe to validate
// and, if valid, safe to use.
#include "graphblas/exercise.h"
#include "lagraph/readers.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) try {
  Outcome outcome{.read = 1};
  for (const graphblas::Matrix& matrix : lagraph::load_set(input)) {
    graphblas::validate(*matrix);
    const Outcome used = graphblas::exercise(*matrix);
    outcome.read += used.read;
    outcome.failed += used.failed;
    outcome.skipped += used.skipped;
  }
  return outcome;
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
