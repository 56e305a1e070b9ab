// Dataspaces, layouts, chunk indexes and filters.
#include <array>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

constexpr hsize_t any = H5S_UNLIMITED;

void write_one(const Handle& dataset, const Shape& position) {
  const Handle extent{H5Dget_space(*dataset)};
  select_block(extent, position, Shape(position.size(), 1));
  const int value = 7;
  H5Dwrite(*dataset, H5T_NATIVE_INT, *space({1}), *extent, H5P_DEFAULT, &value);
}

void write_space_seeds() {
  seed_in_both_formats("space_scalar",
                       [](hid_t file) { counting_dataset(file, "d", H5T_STD_I8LE, space({})); });
  seed_in_both_formats("space_null", [](hid_t file) {
    empty_dataset(file, "d", H5T_STD_I8LE, Handle{H5Screate(H5S_NULL)});
  });
  seed("space_empty", {}, [](hid_t file) {
    empty_dataset(file, "d", H5T_STD_I8LE, space({0, 3}, {any, 3}), chunked({1, 3}));
  });
  seed("space_rank_32", {}, [](hid_t file) {
    Shape shape(H5S_MAX_RANK, 1);
    shape.front() = shape.back() = 2;
    counting_dataset(file, "d", H5T_STD_I8LE, space(shape));
  });
  seed("space_terabytes", {Format::latest}, [](hid_t file) {
    const Handle extent = space({1 << 20, 1 << 20}, {any, any});
    write_one(empty_dataset(file, "d", H5T_STD_I32LE, extent, chunked({1, 256})), {0, 0});
  });
}

void write_layout_seeds() {
  seed_in_both_formats("layout_contiguous", [](hid_t file) {
    counting_dataset(file, "d", H5T_STD_U8LE, space({2, 3, 4}));
  });
  seed_in_both_formats("layout_compact", [](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    H5Pset_layout(*creation, H5D_COMPACT);
    counting_dataset(file, "d", H5T_STD_I16BE, space({2, 3}), creation);
  });
  seed_in_both_formats("layout_external", [](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    H5Pset_external(*creation, "first.raw", 0, 4);
    H5Pset_external(*creation, "second.raw", 8, 4);
    empty_dataset(file, "d", H5T_STD_I16LE, space({4}), creation);
  });
  seed_in_both_formats("fill_value", [](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    const double fill = -9.5;
    H5Pset_fill_value(*creation, H5T_NATIVE_DOUBLE, &fill);
    empty_dataset(file, "d", H5T_IEEE_F32BE, space({3}), creation);
  });
}

void write_virtual_seeds() {
  seed_in_both_formats("layout_virtual", [](hid_t file) {
    counting_dataset(file, "source", H5T_STD_I16LE, space({3}));
    const Handle creation = properties(H5P_DATASET_CREATE);
    const Handle extent = space({3, 3});
    select_block(extent, {0, 0}, {1, 3});
    H5Pset_virtual(*creation, *extent, ".", "/source", *space({3}));
    select_block(extent, {0, 2}, {3, 1});
    H5Pset_virtual(*creation, *extent, "other.h5", "/d", *space({3}));
    empty_dataset(file, "d", H5T_STD_I16LE, extent, creation);
  });
  const Step unlimited_mappings = [](hid_t file) {
    counting_dataset(file, "part0", H5T_STD_I16LE, space({2}));
    counting_dataset(file, "growing", H5T_STD_I16LE, space({2}, {any}), chunked({2}));
    const Handle creation = properties(H5P_DATASET_CREATE);
    const Handle extent = space({4}, {any});
    const Handle source = space({2}, {any});
    const std::array<hsize_t, 5> number{0, 1, 2, 3, 4};
    H5Sselect_hyperslab(*extent, H5S_SELECT_SET, &number[0], &number[4], &any, &number[2]);
    H5Pset_virtual(*creation, *extent, ".", "part%b", *space({2}));
    H5Sselect_hyperslab(*extent, H5S_SELECT_SET, &number[2], &number[4], &any, &number[2]);
    H5Sselect_hyperslab(*source, H5S_SELECT_SET, &number[0], nullptr, &number[1], &any);
    H5Pset_virtual(*creation, *extent, ".", "growing", *source);
    empty_dataset(file, "d", H5T_STD_I16LE, extent, creation);
  };
  seed("layout_virtual_unlimited", {Format::latest}, unlimited_mappings);
  const Step v110 = [](hid_t access) {
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
  };
  seed("layout_virtual_unlimited_v110", {.format = Format::latest, .access = v110},
       unlimited_mappings);
  // The stride needs 32 bits, and the name has a percent sign.
  seed("layout_virtual_far_apart", {Format::latest}, [](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    const Handle extent = space({2}, {any});
    const Handle source = space({2}, {any});
    const std::array<hsize_t, 3> number{0, 1, 1 << 17};
    H5Sselect_hyperslab(*extent, H5S_SELECT_SET, &number[0], &number[2], &any, &number[1]);
    H5Sselect_hyperslab(*source, H5S_SELECT_SET, &number[0], &number[2], &any, &number[1]);
    H5Pset_virtual(*creation, *extent, "100%%.h5", "d", *source);
    empty_dataset(file, "d", H5T_STD_I16LE, extent, creation);
  });
}

// The library picks the index from the format, the shape's limits and the filters.
void index_seeds(const std::string& name, const FileOptions& options, const Shape& shape,
                 const Shape& max_shape, const Shape& chunk) {
  for (const bool filtered : {false, true}) {
    seed("index_" + name + (filtered ? "_filtered" : ""), options, [&](hid_t file) {
      const Handle creation = chunked(chunk);
      if (filtered) H5Pset_shuffle(*creation);
      counting_dataset(file, "d", H5T_STD_I16LE, space(shape, max_shape), creation);
    });
  }
}

void write_index_seeds() {
  const FileOptions old{.creation = [](hid_t creation) { H5Pset_istore_k(creation, 2); }};
  const FileOptions latest{Format::latest};
  index_seeds("btree1", old, {3, 3}, {}, {2, 2});
  index_seeds("btree1_deep", old, {9}, {any}, {1});
  index_seeds("single", latest, {2, 3}, {}, {2, 3});
  index_seeds("fixed_array", latest, {3, 3}, {}, {2, 2});
  index_seeds("extensible_array", latest, {2, 9}, {2, any}, {2, 1});
  index_seeds("btree2", latest, {3, 3}, {any, any}, {2, 2});
  seed("index_btree2_deep", latest, [](hid_t file) {
    counting_dataset(file, "d", H5T_STD_I8LE, space({10, 9}, {any, any}), chunked({1, 1}));
  });
  seed("index_implicit", latest, [](hid_t file) {
    const Handle creation = chunked({2, 2});
    H5Pset_alloc_time(*creation, H5D_ALLOC_TIME_EARLY);
    counting_dataset(file, "d", H5T_STD_I16LE, space({3, 3}), creation);
  });
  seed("index_fixed_array_paged", latest, [](hid_t file) {
    write_one(empty_dataset(file, "d", H5T_STD_I8LE, space({1030}), chunked({1})), {1029});
  });
  seed("index_extensible_array_super_block", latest, [](hid_t file) {
    write_one(empty_dataset(file, "d", H5T_STD_I8LE, space({260}, {any}), chunked({1})), {259});
  });
  seed("index_extensible_array_paged", latest, [](hid_t file) {
    const hsize_t last = 131'100;
    write_one(empty_dataset(file, "d", H5T_STD_I8LE, space({last + 1}, {any}), chunked({1})),
              {last});
  });
}

void filter_seeds(const std::string& name, hid_t type, const Step& add_filters) {
  const auto fill = [&](hid_t file) {
    const Handle creation = chunked({4, 8});
    add_filters(*creation);
    counting_dataset(file, "d", type, space({5, 8}), creation);
  };
  seed("filter_" + name + "_old", {.creation = [](hid_t list) { H5Pset_istore_k(list, 2); }}, fill);
  seed("filter_" + name + "_new", {Format::latest}, fill);
}

void write_filter_seeds() {
  filter_seeds("deflate", H5T_STD_I32LE, [](hid_t list) { H5Pset_deflate(list, 6); });
  filter_seeds("shuffle", H5T_IEEE_F64LE, H5Pset_shuffle);
  filter_seeds("fletcher32", H5T_STD_I16LE, H5Pset_fletcher32);
  filter_seeds("szip", H5T_STD_I32LE,
               [](hid_t list) { H5Pset_szip(list, H5_SZIP_NN_OPTION_MASK, 8); });
  filter_seeds("scaleoffset_integer", H5T_STD_I32BE, [](hid_t list) {
    const int fill = 3;
    H5Pset_fill_value(list, H5T_NATIVE_INT, &fill);
    H5Pset_scaleoffset(list, H5Z_SO_INT, H5Z_SO_INT_MINBITS_DEFAULT);
  });
  filter_seeds("scaleoffset_float", H5T_IEEE_F32LE,
               [](hid_t list) { H5Pset_scaleoffset(list, H5Z_SO_FLOAT_DSCALE, 2); });
  filter_seeds("chain", H5T_STD_I32LE, [](hid_t list) {
    H5Pset_shuffle(list);
    H5Pset_deflate(list, 1);
    H5Pset_fletcher32(list);
  });

  const Handle narrow{H5Tcopy(H5T_STD_I32LE)};
  H5Tset_precision(*narrow, 19);
  H5Tset_offset(*narrow, 3);
  filter_seeds("nbit", *narrow, H5Pset_nbit);
  seed("filter_nbit_compound", {Format::latest}, [&](hid_t file) {
    const hsize_t pair = 2;
    const Handle type{H5Tcreate(H5T_COMPOUND, 13)};
    H5Tinsert(*type, "number", 0, *narrow);
    H5Tinsert(*type, "pair", 4, *Handle{H5Tarray_create2(*narrow, 1, &pair)});
    H5Tinsert(*type, "letter", 12, H5T_C_S1);
    const Handle creation = chunked({2});
    H5Pset_nbit(*creation);
    const std::vector<char> values(26, 8);
    H5Dwrite(*empty_dataset(file, "d", *type, space({2}), creation), *type, H5S_ALL, H5S_ALL,
             H5P_DEFAULT, values.data());
  });
  seed("filter_skipping_edge_chunks", {Format::latest}, [](hid_t file) {
    const Handle creation = chunked({4});
    H5Pset_deflate(*creation, 6);
    H5Pset_chunk_opts(*creation, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
    counting_dataset(file, "d", H5T_STD_I32LE, space({6}), creation);
  });
}

}  // namespace

void write_storage_seeds() {
  seed_in_both_formats("filter_mask", [](hid_t file) {
    const Handle creation = chunked({4});
    H5Pset_deflate(*creation, 4);
    write_unfiltered_chunk(*counting_dataset(file, "d", H5T_NATIVE_UCHAR, space({8}), creation),
                           {1, 2, 3, 4});
  });
  seed("filter_checksum_first", {}, [](hid_t file) {
    const Handle creation = chunked({4});
    H5Pset_fletcher32(*creation);
    H5Pset_deflate(*creation, 4);
    H5Pset_shuffle(*creation);
    counting_dataset(file, "d", H5T_NATIVE_DOUBLE, space({8}), creation);
  });
  write_space_seeds();
  write_layout_seeds();
  write_virtual_seeds();
  write_index_seeds();
  write_filter_seeds();
}

}  // namespace scifuzz::seeds
