#pragma once

// The .grb format, without the library. docs/formats.md gives the layout.

#include <array>
#include <string_view>

#include "base/little_endian.h"

namespace scifuzz::graphblas {

enum class Dialect { python, lagraph };

// The values are GraphBLAS's own.
enum class Layout : std::int32_t { hypersparse = 1, sparse = 2, bitmap = 4, full = 8 };

struct ValueType {
  std::string_view name;
  std::uint64_t size;
};

// By type code.
inline constexpr std::array<ValueType, 13> value_types{{{"GrB_BOOL", 1},
                                                        {"GrB_INT8", 1},
                                                        {"GrB_INT16", 2},
                                                        {"GrB_INT32", 4},
                                                        {"GrB_INT64", 8},
                                                        {"GrB_UINT8", 1},
                                                        {"GrB_UINT16", 2},
                                                        {"GrB_UINT32", 4},
                                                        {"GrB_UINT64", 8},
                                                        {"GrB_FP32", 4},
                                                        {"GrB_FP64", 8},
                                                        {"GxB_FC32", 8},
                                                        {"GxB_FC64", 16}}};
inline constexpr std::size_t first_complex_type = 11;

inline constexpr std::string_view grb_signature = "SuiteSparse:GraphBLAS matrix";
inline constexpr std::size_t grb_text_size = 512;
inline constexpr std::int32_t lagraph_iso_offset = 100;

inline bool is_grb(Bytes file) { return as_text(file).starts_with(grb_signature); }

// The text does not tell. LAGraph's first field is an orientation, and Python's a version.
Dialect dialect_of(Bytes file);

// The arrays point into the bytes that were parsed, or into a matrix's own.
struct GrbFile {
  Dialect dialect = Dialect::python;
  std::uint64_t library_version = 0;  // Python only, like the next two
  std::int32_t sparsity_control = 0;
  double bitmap_switch = 0;
  double hyper_switch = 0;
  bool by_column = false;
  Layout layout = Layout::sparse;
  bool iso = false;
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t vectors = 0;
  std::uint64_t values = 0;
  std::size_t type = 0;

  Bytes pointers;
  Bytes vector_ids;
  Bytes indices;
  Bytes presence;
  Bytes data;

  [[nodiscard]] bool is_compressed() const {
    return layout == Layout::hypersparse || layout == Layout::sparse;
  }

  // How many elements `data` holds.
  [[nodiscard]] std::uint64_t stored_values() const {
    return iso ? 1 : is_compressed() ? values : saturating_multiply(rows, columns);
  }
};

// Checks the codes, and each size against the bytes present, but of the arrays' content only
// the booleans. It allocates nothing. Throws Refusal.
GrbFile parse_grb(Bytes bytes);

// Throws Refusal for what the dialect cannot hold.
Buffer serialize_grb(const GrbFile& file);

}  // namespace scifuzz::graphblas
