// GraphBLAS's part of `repro conform`.
#include "base/text.h"
#include "graphblas/binary_io.h"
#include "graphblas/description.h"
#include "runtime/target.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() { graphblas::initialize(); }

Outcome run_tool(const RunRequest& job) try {
  using namespace graphblas;
  const Buffer input = content_of(job.path);
  if (job.verb == "example") {
    const Recipe recipe = recipe_from(input);
    const Buffer file = binwrite(*build(recipe), Dialect::python, python_library_version);
    description_of(recipe).print({});
    emit(as_text(file));
    return {.read = 1};
  }
  const Matrix matrix = binread(input);
  validate(*matrix);
  if (describe(*matrix).values > description_budget.bytes / 16)
    return rejected_because("it has too many entries");
  constexpr std::array version{GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR,
                               GxB_IMPLEMENTATION_SUB};
  description_of(*matrix).print("GraphBLAS " + joined(version, "."));
  return {.read = 1};
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}

}  // namespace scifuzz
