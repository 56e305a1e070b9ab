// Property: LAGraph's binread refuses a .grb file, or gives a matrix that is safe to validate and,
// if valid, safe to use. It refuses a file that is cut short, and reads what our binread does.
#include "graphblas/binary_io.h"
#include "graphblas/exercise.h"
#include "lagraph/equality.h"
#include "lagraph/readers.h"
#include "protocol/status.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

extern "C" int (*const LAGraph_demo_binread)(GrB_Matrix*, std::FILE*);  // See source.cmake.

namespace scifuzz {
namespace {

constexpr record::Function binread{
    "#include <LAGraph_demo.h>  // in src/benchmark, with src/test/include and src/utility\n",
    "int binread(GrB_Matrix *A, FILE *file)"};

// Null where ours refuses the file.
graphblas::Matrix read_as_we_do(Bytes file) try {
  return graphblas::binread(file);
} catch (const CutShort& cut) {
  const std::string signature = "LAGraph: binread accepts a file that is cut short";
  if (is_wanted(signature)) report_wrong_value(signature, cut.what());
  return {};
} catch (const Refusal&) {
  return {};
}

}  // namespace
}  // namespace scifuzz

SCIFUZZ_TARGET(Bytes input) try {
  lagraph::initialize();
  graphblas::Matrix theirs;
  note_call("binread");
  if (const int status = record::call(binread, LAGraph_demo_binread, theirs.address(),
                                      lagraph::stream_of(input).get()))
    return rejected_because("binread returns " + std::to_string(status));
  if (runs_on_a_service && graphblas::is_slow_to_validate(graphblas::describe(*theirs)))
    return Outcome::rejected;
  graphblas::validate(*theirs);
  if (const graphblas::Matrix ours = read_as_we_do(input))
    lagraph::require_equal(*ours, *theirs, "LAGraph: binread, beside ours, gives");
  return graphblas::exercise(*theirs);
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
