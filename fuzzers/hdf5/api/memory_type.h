#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

// The type that values are read as, with the layout that the harness relies on. Every size and
// offset here is our own arithmetic, checked against what the library says of the type.
struct MemoryType {
  enum class Kind {
    signed_integer,
    unsigned_integer,
    floating,
    fixed_string,
    variable_string,
    enumeration,
    compound,
    array,
    sequence,
    object_reference,
    region_reference,
    reference,  // H5R_ref_t, since HDF5 1.12
    bitfield,
    complex,  // since HDF5 2
    raw,
  };

  Kind kind = Kind::raw;
  Handle id;
  std::size_t size = 0;
  std::size_t alignment = 1;
  std::size_t offset = 0;                                  // within the enclosing compound
  std::string name;                                        // likewise
  std::size_t length = 0;                                  // of an array
  std::vector<MemoryType> parts;                           // members, or the one base type
  std::vector<std::pair<std::string, std::string>> names;  // of an enumeration: value bytes, name

  [[nodiscard]] bool is_number() const { return kind <= Kind::floating; }
  [[nodiscard]] bool holds_references() const;
  [[nodiscard]] bool owns_memory() const;
};

// Since 1.12, the library can give the older kinds of references as an H5R_ref_t.
enum class OldReferences { as_stored, converted };

// For each number the smallest native type that holds it; compounds are aligned. Empty when the
// library refuses, or beyond 32 levels of nesting or 1 GiB an element.
std::optional<MemoryType> memory_type_for(hid_t file_type,
                                          OldReferences references = OldReferences::as_stored);

inline std::array<hid_t, 11> native_numbers() {
  return {H5T_NATIVE_INT8,  H5T_NATIVE_UINT8,  H5T_NATIVE_INT16,  H5T_NATIVE_UINT16,
          H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64,  H5T_NATIVE_UINT64,
          H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_LDOUBLE};
}

// The types that HDF5 2 has added and converts numbers to. Empty before that.
std::vector<hid_t> native_complex_numbers();

bool is_complex(hid_t type);

}  // namespace scifuzz::hdf5
