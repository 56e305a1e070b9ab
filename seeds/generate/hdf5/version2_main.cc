// Writes the seeds for what HDF5 2 has added to the format. No older library can.
#include <array>
#include <complex>
#include <cstdio>
#include <filesystem>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

#if H5_VERSION_GE(2, 0, 0)

constexpr hsize_t unlimited = H5S_UNLIMITED;

void latest(const std::string& name, const Step& fill) { seed(name, {Format::latest}, fill); }

const std::array<std::complex<double>, 3> complex_values{{{1, 2}, {-0.5, -4}, {0, 0.25}}};

void complex_dataset(hid_t file, const std::string& name, hid_t type, const Handle& creation = {}) {
  const Handle dataset = empty_dataset(file, name, type, space({complex_values.size()}), creation);
  H5Dwrite(*dataset, H5T_NATIVE_DOUBLE_COMPLEX, H5S_ALL, H5S_ALL, H5P_DEFAULT,
           complex_values.data());
}

void write_complex_seeds() {
  latest("complex", [](hid_t file) {
    dataset_and_attribute(file, "double", H5T_NATIVE_DOUBLE_COMPLEX, 3, complex_values.data());
    complex_dataset(file, "float", H5T_COMPLEX_IEEE_F32LE);
  });
  latest("complex_converted", [](hid_t file) {
    complex_dataset(file, "big_endian", H5T_COMPLEX_IEEE_F64BE);
    complex_dataset(file, "half", H5T_COMPLEX_IEEE_F16LE);
    complex_dataset(file, "long", H5T_NATIVE_LDOUBLE_COMPLEX);
  });
  latest("complex_nested", [](hid_t file) {
    const hsize_t length = 3;
    const Handle array{H5Tarray_create2(H5T_NATIVE_DOUBLE_COMPLEX, 1, &length)};
    dataset_and_attribute(file, "array", *array, 1, complex_values.data());
    const Handle compound{H5Tcreate(H5T_COMPOUND, 24)};
    H5Tinsert(*compound, "z", 0, H5T_NATIVE_DOUBLE_COMPLEX);
    H5Tinsert(*compound, "weight", 16, H5T_NATIVE_DOUBLE);
    dataset_and_attribute(file, "compound", *compound, 2, complex_values.data());
    auto values = complex_values;
    const hvl_t sequence{values.size(), values.data()};
    dataset_and_attribute(file, "sequence", *Handle{H5Tvlen_create(H5T_NATIVE_DOUBLE_COMPLEX)}, 1,
                          &sequence);
  });
  latest("complex_filled", [](hid_t file) {
    const Handle type{H5Tcopy(H5T_COMPLEX_IEEE_F32LE)};
    H5Tcommit2(file, "type", *type, H5P_DEFAULT, *properties(H5P_DATATYPE_CREATE), H5P_DEFAULT);
    const Handle creation = chunked({2});
    H5Pset_fill_value(*creation, H5T_NATIVE_DOUBLE_COMPLEX, complex_values.data());
    empty_dataset(file, "unwritten", *type, space({3}), creation);
    H5Pset_shuffle(*creation);
    complex_dataset(file, "shuffled", *type, creation);
  });
}

void write_small_float_seeds() {
  using Types = std::vector<std::pair<std::string, hid_t>>;
  const auto write = [](const std::string& name, const Types& types) {
    latest(name, [&](hid_t file) {
      // Each of the types holds these exactly.
      constexpr std::array<float, 4> values{0, 0.5, -1, 1.5};
      for (const auto& [type_name, type] : types) {
        const Handle dataset = empty_dataset(file, type_name, type, space({values.size()}));
        H5Dwrite(*dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
      }
    });
  };
  write("bfloat16", {{"little", H5T_FLOAT_BFLOAT16LE}, {"big", H5T_FLOAT_BFLOAT16BE}});
  write("float8", {{"e4m3", H5T_FLOAT_F8E4M3}, {"e5m2", H5T_FLOAT_F8E5M2}});
  write("float6", {{"e2m3", H5T_FLOAT_F6E2M3}, {"e3m2", H5T_FLOAT_F6E3M2}});
  write("float4", {{"e2m1", H5T_FLOAT_F4E2M1}});
}

// Version 5 of the layout message gives a filtered chunk's size 64 bits, in each kind of index.
void write_layout_seeds() {
  const auto write = [](const std::string& index, const Shape& chunk, const Shape& max_shape) {
    latest("layout5_" + index, [&](hid_t file) {
      const Handle creation = chunked(chunk);
      H5Pset_deflate(*creation, 1);
      counting_dataset(file, "d", H5T_STD_I16LE, space({4, 4}, max_shape), creation);
    });
  };
  write("single", {4, 4}, {});
  write("fixed_array", {2, 4}, {});
  write("extensible_array", {2, 4}, {unlimited, 4});
  write("btree", {2, 4}, {unlimited, unlimited});
  latest("layout5_vast_chunk", [](hid_t file) {
    empty_dataset(file, "d", H5T_STD_I16LE, space({4}, {unlimited}), chunked({hsize_t{1} << 32}));
  });
}

void write_virtual_seeds() {
  const auto write = [](const std::string& name, const char* source_file, hsize_t mappings) {
    latest(name, [&](hid_t file) {
      // A name is shared only where it is longer than the number that replaces it.
      const char* source = "a_source_dataset";
      counting_dataset(file, source, H5T_STD_I16LE, space({2}));
      const Handle creation = properties(H5P_DATASET_CREATE);
      const Handle whole = space({mappings, 2});
      for (hsize_t row = 0; row < mappings; ++row) {
        select_block(whole, {row, 0}, {1, 2});
        H5Pset_virtual(*creation, *whole, source_file, source, *space({2}));
      }
      H5Sselect_all(*whole);
      empty_dataset(file, "virtual", H5T_STD_I16LE, whole, creation);
    });
  };
  write("virtual_same_file", ".", 3);
  write("virtual_shared_names", "another_file.h5", 3);
  // From 50 mappings on, a read looks them up in an R-tree.
  write("virtual_tree", ".", 52);
}

bool write_seeds() {
  write_complex_seeds();
  write_small_float_seeds();
  write_layout_seeds();
  write_virtual_seeds();
  return true;
}

#else

bool write_seeds() { return false; }

#endif

}  // namespace
}  // namespace scifuzz::seeds

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  scifuzz::seeds::write_into(argv[1]);
  if (scifuzz::seeds::write_seeds()) return 0;
  std::fprintf(stderr, "These seeds need HDF5 2, and this is %s. Choose another LIBS.\n",
               H5_VERSION);
  return 2;
}
