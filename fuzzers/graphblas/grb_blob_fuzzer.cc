// Property: GxB_Matrix_deserialize refuses a blob, or gives a matrix that is safe to validate and,
// if valid, safe to use.
#include "graphblas/exercise.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) try {
  return graphblas::exercise(*graphblas::deserialize(input));
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
