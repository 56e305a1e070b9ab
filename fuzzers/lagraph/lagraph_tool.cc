// LAGraph's part of `repro conform`, for Matrix Market files.
#include <LAGraph.h>

#include "base/text.h"
#include "graphblas/binary_io.h"
#include "graphblas/description.h"
#include "lagraph/readers.h"
#include "runtime/target.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() { lagraph::initialize(); }

Outcome run_tool(const RunRequest& job) try {
  const Buffer input = content_of(job.path);
  if (!lagraph::supports_market(input)) {
    emit(R"({"unsupported": "complex matrices"})");
    return {.read = 1};
  }
  const graphblas::Matrix matrix = lagraph::read_market(input);
  if (graphblas::describe(*matrix).values > description_budget.bytes / 16)
    return rejected_because("it has too many entries");
  constexpr std::array version{LAGRAPH_VERSION_MAJOR, LAGRAPH_VERSION_MINOR,
                               LAGRAPH_VERSION_UPDATE};
  graphblas::description_of(*matrix).print("LAGraph " + joined(version, "."));
  return {.read = 1};
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}

}  // namespace scifuzz
