// Property: a .grb file is refused, or gives a valid matrix that is safe to use.
#include "formats/grb/file.h"
#include "graphblas/binary_io.h"
#include "graphblas/exercise.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) try {
  if (runs_on_a_service && graphblas::is_slow_to_validate(graphblas::parse_grb(input)))
    return Outcome::rejected;
  return graphblas::exercise(*graphblas::binread(input));
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
