#pragma once

// Before version 8 the header leaves its linkage to the caller, and includes a C++ header.
#include <complex>
extern "C" {
#include <GraphBLAS.h>
}
#undef I

#include <cstdlib>
#include <utility>

#include "formats/grb/file.h"
#include "record/record.h"

namespace scifuzz::graphblas {

// Owns a GraphBLAS object, or an array that passes to or from the library.
template <typename Pointer, auto Free>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : pointer_(std::exchange(other.pointer_, nullptr)) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  ~Owned() { Free(&pointer_); }

  explicit operator bool() const { return pointer_ != nullptr; }
  Pointer operator*() const { return pointer_; }

  // For a call that creates the object, or takes it and leaves null.
  Pointer* address() { return &pointer_; }

 private:
  Pointer pointer_ = nullptr;
};

template <typename Element>
void free_array(Element** array) {
  std::free(*array);
}

template <typename Element>
using Array = Owned<Element*, free_array<Element>>;
using Matrix = Owned<GrB_Matrix, GrB_Matrix_free>;
using Descriptor = Owned<GrB_Descriptor, GrB_Descriptor_free>;

// Starts the library, without its JIT. Repeated calls are free.
void initialize();

// Throws Refusal, naming `step`.
void check(GrB_Info status, std::string_view step);

template <typename Object, typename Field, typename Setting>
void set_option(Object object, Field field, Setting setting, std::string_view step) {
  constexpr const char* header = "#include <GraphBLAS.h>\n";
  if constexpr (std::is_same_v<Object, GrB_Matrix>) {
    check(record::call({header, "int GxB_Matrix_Option_set(A, field, value)"},
                       GxB_Matrix_Option_set, object, field, setting),
          step);
  } else {
    check(record::call({header, "int GxB_Desc_set(descriptor, field, value)"}, GxB_Desc_set, object,
                       field, setting),
          step);
  }
}

// Between the library's types and the type codes of a .grb file. type_code() throws Refusal.
GrB_Type type_for(std::size_t code);
std::size_t type_code(GrB_Matrix matrix);

// All that a .grb file says of a matrix, but for its vectors, iso flag and arrays.
GrbFile describe(GrB_Matrix matrix);

Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns);
void set_format(GrB_Matrix matrix, bool by_column, int sparsity_control);

struct Compression {
  const char* name;
  int method;
};
inline constexpr std::array<Compression, 4> compressions{{{"none", GxB_COMPRESSION_NONE},
                                                          {"lz4", GxB_COMPRESSION_LZ4},
                                                          {"lz4hc", GxB_COMPRESSION_LZ4HC},
                                                          {"zstd", GxB_COMPRESSION_ZSTD}}};

Buffer serialize(GrB_Matrix matrix, int compression);

// Throws Refusal for a matrix that the library calls invalid.
void validate(GrB_Matrix matrix);

// The validator visits every vector and cell of a dense matrix, even where the file holds one value
// for them all, or none.
bool is_slow_to_validate(const GrbFile& file);

// Has the library validate the result, as its manual asks. Throws Refusal.
Matrix deserialize(Bytes blob);

}  // namespace scifuzz::graphblas
