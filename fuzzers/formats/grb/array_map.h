// A matrix's arrays, which a .grb file and a blob have alike.
#pragma once

#include "formats/grb/file.h"
#include "formats/map_cursor.h"

namespace scifuzz::graphblas {

// Its integers can be read where it has a width.
struct MappedArray : Range {
  std::string_view name = {};
  std::uint64_t width = 0;
};

// The indices near either end are fields of their own, and `width` zero stands for opaque bytes.
MappedArray map_array(Cursor& outer, std::string_view name, std::uint64_t bytes,
                      std::uint64_t width);

struct MatrixRules {
  const Rule& size;
  const Rule& vectors;
  const Rule& pointers;
  const Rule& vector_ids;
  const Rule& indices;
  const Rule& order;
  const Rule& presence;
};

// A vector is a row or a column.
struct MappedMatrix {
  Layout layout = Layout::sparse;
  Stated vector_length;
  Stated vector_count;
  Stated vectors;  // that it lists
  Stated values;
  MappedArray pointers, vector_ids, indices, presence;

  [[nodiscard]] bool is_compressed() const {
    return layout == Layout::hypersparse || layout == Layout::sparse;
  }
  [[nodiscard]] std::uint64_t cells() const {
    return saturating_multiply(vector_length.value, vector_count.value);
  }

  bool check_shape(MapDraft& draft, const MatrixRules& rules) const;
  // They must have the lengths that the shape calls for.
  void check_arrays(MapDraft& draft, const MatrixRules& rules) const;
};

}  // namespace scifuzz::graphblas
