#include "graphblas/matrix.h"

#include <sanitizer/lsan_interface.h>

#include <algorithm>
#include <string>

#include "protocol/status.h"

namespace scifuzz::graphblas {

void initialize() {
  [[maybe_unused]] static const bool started = [] {
#if __has_feature(address_sanitizer)
    // An installed library may start LLVM's OpenMP here, which forgets its blocks in a forked
    // child.
    const __lsan::ScopedDisabler not_an_inputs_leak;
#endif
    check(GrB_init(GrB_NONBLOCKING), "starting GraphBLAS");
#if GxB_IMPLEMENTATION_MAJOR >= 8
    GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
#else
    // Its pool of freed blocks would hide heap errors from the sanitizer.
    std::array<std::int64_t, 64> no_pool{};
    GxB_Global_Option_set(GxB_MEMORY_POOL, no_pool.data());
#endif
    return true;
  }();
}

void check(GrB_Info status, std::string_view step) {
  note_call(step);
  if (status != GrB_SUCCESS) throw Refusal(step, "GraphBLAS returns " + std::to_string(status));
}

GrB_Type type_for(std::size_t code) {
  const std::array<GrB_Type, value_types.size()> types{
      GrB_BOOL,   GrB_INT8,   GrB_INT16, GrB_INT32, GrB_INT64, GrB_UINT8, GrB_UINT16,
      GrB_UINT32, GrB_UINT64, GrB_FP32,  GrB_FP64,  GxB_FC32,  GxB_FC64};
  return types.at(code);
}

std::size_t type_code(GrB_Matrix matrix) {
  GrB_Type type = nullptr;
  check(GxB_Matrix_type(&type, matrix), "type");
  for (std::size_t code = 0; code < value_types.size(); ++code) {
    if (type_for(code) == type) return code;
  }
  throw Refusal("type", "the format has no code for a user's type");
}

GrbFile describe(GrB_Matrix matrix) {
  GrbFile file;
  file.type = type_code(matrix);
  check(GrB_Matrix_nrows(&file.rows, matrix), "rows");
  check(GrB_Matrix_ncols(&file.columns, matrix), "columns");
  check(GrB_Matrix_nvals(&file.values, matrix), "values");
  std::int32_t orientation = 0;
  std::int32_t layout = 0;
  check(GxB_Matrix_Option_get(matrix, GxB_FORMAT, &orientation), "orientation");
  check(GxB_Matrix_Option_get(matrix, GxB_SPARSITY_STATUS, &layout), "kind");
  check(GxB_Matrix_Option_get(matrix, GxB_SPARSITY_CONTROL, &file.sparsity_control),
        "sparsity control");
  check(GxB_Matrix_Option_get(matrix, GxB_HYPER_SWITCH, &file.hyper_switch), "hyper switch");
  check(GxB_Matrix_Option_get(matrix, GxB_BITMAP_SWITCH, &file.bitmap_switch), "bitmap switch");
  file.by_column = orientation == GxB_BY_COL;
  file.layout = static_cast<Layout>(layout);
  return file;
}

Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns) {
  Matrix matrix;
  check(GrB_Matrix_new(matrix.address(), type, rows, columns), "new matrix");
  return matrix;
}

void set_format(GrB_Matrix matrix, bool by_column, int sparsity_control) {
  set_option(matrix, GxB_FORMAT, by_column ? GxB_BY_COL : GxB_BY_ROW, "orientation");
  set_option(matrix, GxB_SPARSITY_CONTROL, sparsity_control, "sparsity control");
}

Buffer serialize(GrB_Matrix matrix, int compression) {
  Descriptor options;
  check(GrB_Descriptor_new(options.address()), "descriptor");
  set_option(*options, GxB_COMPRESSION, compression, "compression");
  Array<void> blob;
  GrB_Index size = 0;
  check(GxB_Matrix_serialize(blob.address(), &size, matrix, *options), "serialize");
  const auto* first = static_cast<const std::uint8_t*>(*blob);
  return {first, first + size};
}

void validate(GrB_Matrix matrix) {
  check(GxB_Matrix_fprint(matrix, "", GxB_SILENT, nullptr), "validate");
}

bool is_slow_to_validate(const GrbFile& file) {
  constexpr std::uint64_t most_steps = 1 << 24;
  return !file.is_compressed() &&
         saturating_multiply(std::max<std::uint64_t>(file.rows, 1),
                             std::max<std::uint64_t>(file.columns, 1)) > most_steps;
}

Matrix deserialize(Bytes blob) {
  initialize();
  Matrix matrix;
  check(GxB_Matrix_deserialize(matrix.address(), nullptr, blob.data(), blob.size(), nullptr),
        "deserialize");
  validate(*matrix);
  return matrix;
}

}  // namespace scifuzz::graphblas
