// Property: a .grb file is refused, or gives a valid matrix that is safe to use.
#include <algorithm>

#include "formats/grb/file.h"
#include "graphblas/binary_io.h"
#include "graphblas/exercise.h"
#include "runtime/target.h"

namespace {

// The library's validator visits every vector and cell of a dense matrix, even where the file
// holds one value for them all, or none.
bool is_slow_to_validate(const scifuzz::graphblas::GrbFile& file) {
  constexpr std::uint64_t most_steps = 1 << 24;
  return !file.is_compressed() &&
         scifuzz::saturating_multiply(std::max<std::uint64_t>(file.rows, 1),
                                      std::max<std::uint64_t>(file.columns, 1)) > most_steps;
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) try {
  if (avoids_known_hangs && is_slow_to_validate(graphblas::parse_grb(input)))
    return Outcome::rejected;
  return graphblas::exercise(*graphblas::binread(input));
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
