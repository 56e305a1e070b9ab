// Linked into LAGraph's targets with --wrap, it plants silent faults in the readers and the writer.
#include "graphblas/matrix.h"

namespace {

// TAMPERING names what it does.
std::string_view chosen_tampering() {
  const char* variable = std::getenv("TAMPERING");
  return variable == nullptr ? "" : variable;
}

}  // namespace

extern "C" {

extern int (*const __real_LAGraph_demo_binread)(GrB_Matrix*, FILE*);
int __real_LAGraph_MMWrite(GrB_Matrix matrix, FILE* file, FILE* comments, char* message);

int __real_LAGraph_MMRead(GrB_Matrix* matrix, FILE* file, char* message);

int __wrap_LAGraph_MMRead(GrB_Matrix* matrix, FILE* file, char* message) {
  if (chosen_tampering() == "strictness") return GrB_INVALID_VALUE;
  const int status = __real_LAGraph_MMRead(matrix, file, message);
  return status != 0 && chosen_tampering() == "leniency" ? GrB_Matrix_new(matrix, GrB_FP64, 1, 1)
                                                         : status;
}

// It changes an entry, and takes a file that the real one refuses for an empty matrix.
// The sanitizer would take it for a second definition of the real one.
__attribute__((no_sanitize("address"))) extern int (*const __wrap_LAGraph_demo_binread)(GrB_Matrix*,
                                                                                        FILE*) =
    [](GrB_Matrix* matrix, FILE* file) -> int {
  if (__real_LAGraph_demo_binread(matrix, file) != 0) return GrB_Matrix_new(matrix, GrB_FP64, 1, 1);
  return GrB_Matrix_setElement_FP64(*matrix, 99, 0, 0);
};

// By default it puts an entry in another place.
int __wrap_LAGraph_MMWrite(GrB_Matrix matrix, FILE* file, FILE* comments, char* message) {
  using namespace scifuzz::graphblas;
  const std::string_view tampering = chosen_tampering();
  if (tampering == "leniency") return __real_LAGraph_MMWrite(matrix, file, comments, message);
  if (tampering == "refusal") return GrB_INVALID_VALUE;
  const GrbFile shape = describe(matrix);
  const Matrix changed = new_matrix(tampering == "type" ? GrB_INT8 : type_for(shape.type),
                                    shape.rows + (tampering == "shape" ? 1 : 0), shape.columns);
  if (tampering.empty()) GrB_transpose(*changed, nullptr, nullptr, matrix, nullptr);
  return __real_LAGraph_MMWrite(*changed, file, comments, message);
}
}
