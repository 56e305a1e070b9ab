#include "graphblas/binary_io.h"

#include <algorithm>

namespace scifuzz::graphblas {
namespace {

// A matrix's arrays while they are ours.
struct Arrays {
  Array<GrB_Index> pointers;
  Array<GrB_Index> vector_ids;
  Array<GrB_Index> indices;
  Array<std::int8_t> presence;
  Array<void> data;
};

// Of the exact size, so that the sanitizer sees the library overrun it. It must not be null.
template <typename Element>
Element** copy_into(Array<Element>& array, Bytes bytes) {
  *array.address() = static_cast<Element*>(std::malloc(std::max<std::size_t>(bytes.size(), 1)));
  if (!array) throw Refusal("arrays", "out of memory");
  std::copy(bytes.begin(), bytes.end(), static_cast<std::uint8_t*>(static_cast<void*>(*array)));
  return array.address();
}

Matrix import_matrix(const GrbFile& file) {
  Descriptor secure;
  check(GrB_Descriptor_new(secure.address()), "descriptor");
  set_option(*secure, GxB_IMPORT, GxB_SECURE_IMPORT, "descriptor");
  Arrays arrays;
  Matrix matrix;
  const auto import = [&](auto by_row, auto by_column, auto... arguments) {
    check((file.by_column ? by_column : by_row)(matrix.address(), type_for(file.type), file.rows,
                                                file.columns, arguments..., *secure),
          "arrays");
  };
  void** data = copy_into(arrays.data, file.data);
  const bool jumbled = false;
  switch (file.layout) {
    case Layout::hypersparse:
      import(GxB_Matrix_import_HyperCSR, GxB_Matrix_import_HyperCSC,
             copy_into(arrays.pointers, file.pointers),
             copy_into(arrays.vector_ids, file.vector_ids), copy_into(arrays.indices, file.indices),
             data, file.pointers.size(), file.vector_ids.size(), file.indices.size(),
             file.data.size(), file.iso, file.vectors, jumbled);
      break;
    case Layout::sparse:
      import(GxB_Matrix_import_CSR, GxB_Matrix_import_CSC,
             copy_into(arrays.pointers, file.pointers), copy_into(arrays.indices, file.indices),
             data, file.pointers.size(), file.indices.size(), file.data.size(), file.iso, jumbled);
      break;
    case Layout::bitmap:
      import(GxB_Matrix_import_BitmapR, GxB_Matrix_import_BitmapC,
             copy_into(arrays.presence, file.presence), data, file.presence.size(),
             file.data.size(), file.iso, file.values);
      break;
    case Layout::full:
      import(GxB_Matrix_import_FullR, GxB_Matrix_import_FullC, data, file.data.size(), file.iso);
  }
  return matrix;
}

template <typename Element>
Bytes first_bytes(const Array<Element>& array, std::uint64_t size) {
  return {static_cast<const std::uint8_t*>(static_cast<const void*>(*array)), array ? size : 0};
}

// Takes the matrix apart into `arrays`, and points `file` at them.
void export_matrix(Matrix matrix, Arrays& arrays, GrbFile& file) {
  GrB_Type type = nullptr;
  GrB_Index capacity = 0;  // The arrays may be larger than their content.
  const auto take = [&](auto by_row, auto by_column, auto... arguments) {
    check((file.by_column ? by_column : by_row)(matrix.address(), &type, &file.rows, &file.columns,
                                                arguments..., nullptr),
          "export");
  };
  file.vectors = file.by_column ? file.columns : file.rows;
  bool* const sorted = nullptr;
  switch (file.layout) {
    case Layout::hypersparse:
      take(GxB_Matrix_export_HyperCSR, GxB_Matrix_export_HyperCSC, arrays.pointers.address(),
           arrays.vector_ids.address(), arrays.indices.address(), arrays.data.address(), &capacity,
           &capacity, &capacity, &capacity, &file.iso, &file.vectors, sorted);
      break;
    case Layout::sparse:
      take(GxB_Matrix_export_CSR, GxB_Matrix_export_CSC, arrays.pointers.address(),
           arrays.indices.address(), arrays.data.address(), &capacity, &capacity, &capacity,
           &file.iso, sorted);
      break;
    case Layout::bitmap:
      take(GxB_Matrix_export_BitmapR, GxB_Matrix_export_BitmapC, arrays.presence.address(),
           arrays.data.address(), &capacity, &capacity, &file.iso, &file.values);
      break;
    case Layout::full:
      take(GxB_Matrix_export_FullR, GxB_Matrix_export_FullC, arrays.data.address(), &capacity,
           &file.iso);
  }
  const std::uint64_t value_size = value_types[file.type].size;
  if (file.layout == Layout::bitmap && !file.iso) {
    // Absent cells hold whatever was in memory.
    for (std::uint64_t cell = 0; cell < file.stored_values(); ++cell) {
      if ((*arrays.presence)[cell] == 0)
        std::memset(static_cast<char*>(*arrays.data) + cell * value_size, 0, value_size);
    }
  }
  file.pointers = first_bytes(arrays.pointers, 8 * (file.vectors + 1));
  file.vector_ids = first_bytes(arrays.vector_ids, 8 * file.vectors);
  file.indices = first_bytes(arrays.indices, 8 * file.values);
  file.presence = first_bytes(arrays.presence, file.rows * file.columns);
  file.data = first_bytes(arrays.data, file.stored_values() * value_size);
}

}  // namespace

Matrix binread(Bytes bytes) {
  initialize();
  const GrbFile file = parse_grb(bytes);
  Matrix matrix = import_matrix(file);
  // Each of these lets the library change the layout, so the control that forbids that goes first.
  if (file.dialect == Dialect::python) {
    set_option(*matrix, GxB_SPARSITY_CONTROL, static_cast<int>(file.layout), "kind");
    set_option(*matrix, GxB_BITMAP_SWITCH, file.bitmap_switch, "bitmap switch");
  }
  set_option(*matrix, GxB_HYPER_SWITCH, file.hyper_switch, "hyper switch");
  if (file.dialect == Dialect::python) {
    set_option(*matrix, GxB_SPARSITY_CONTROL, file.sparsity_control, "sparsity control");
  }
  return matrix;
}

Buffer binwrite(GrB_Matrix matrix, Dialect dialect, std::uint64_t library_version) {
  check(GrB_Matrix_wait(matrix, GrB_MATERIALIZE), "pending work");
  GrbFile file = describe(matrix);
  file.dialect = dialect;
  file.library_version = library_version;
  Matrix copy;
  check(GrB_Matrix_dup(copy.address(), matrix), "copy");
  Arrays arrays;
  export_matrix(std::move(copy), arrays, file);
  return serialize_grb(file);
}

}  // namespace scifuzz::graphblas
