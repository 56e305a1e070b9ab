// Property: a .grb file is refused, or gives a valid matrix that is safe to use.
#include "graphblas/binary_io.h"
#include "graphblas/exercise.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) try {
  return graphblas::exercise(*graphblas::binread(input));
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
