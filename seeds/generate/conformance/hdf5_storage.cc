#include "generate/conformance/hdf5_example.h"

namespace scifuzz::seeds {
namespace {

void deflate(hid_t creation) { H5Pset_deflate(creation, 4); }

void write_layouts() {
  const hid_t type = H5T_STD_I32LE;
  Hdf5Example{"layout_contiguous", "the plainest dataset"}.plain();
  Hdf5Example{"layout_compact", "values in the object's header"}.plain(
      "/data", {.creation = [](hid_t list) { H5Pset_layout(list, H5D_COMPACT); }});
  Hdf5Example{"layout_chunked", "chunks that fit the shape"}.plain("/data", {{2, 3}});
  Hdf5Example{"layout_chunked_edges", "chunks that reach beyond the shape"}.plain("/data",
                                                                                  {{3, 4}});
  Hdf5Example{"layout_chunked_3d", "chunks in three dimensions"}.dataset("/data", type, {3, 4, 5},
                                                                         counting(60), {{2, 3, 2}});
  Hdf5Example{"layout_chunked_many", "an index of two levels"}.dataset("/data", type, {150},
                                                                       counting(150), {{1}});
  Hdf5Example{"layout_unlimited", "a dataset that may grow"}.plain(
      "/data", {.chunk = {2, 3}, .max_shape = {H5S_UNLIMITED, 6}});
  Hdf5Example{"layout_chunked_strings", "chunks of strings of variable length"}.dataset(
      "/data", *string_type(H5T_VARIABLE, H5T_CSET_UTF8), {3}, R"("one", "two", "three")", {{2}});
  Hdf5Example joined{"layout_virtual", "a virtual dataset whose source is in the same file"};
  joined.plain("/source").unwritten(
      "/data", type, {4, 6}, {.creation = [](hid_t list) {
        H5Pset_virtual(list, *space({4, 6}), ".", "/source", *space({4, 6}));
      }});
  joined.expected("/data") = joined.expected("/source");

  Hdf5Example{"shape_scalar", "a dataset without dimensions"}.dataset("/data", type, {}, "-7");
  Hdf5Example{"shape_no_elements", "a dimension of length 0"}.unwritten("/data", type, {0, 3});
  Hdf5Example{"shape_rank_6", "six dimensions"}.dataset("/data", type, {2, 1, 2, 1, 3, 2},
                                                        counting(24));
  Hdf5Example null{"shape_null", "a null dataspace"};
  empty_dataset(null.file(), "/data", type, Handle{H5Screate(H5S_NULL)});
  null.expected("/data") = {{"shape", nullptr}, {"values", Json::array()}};
}

void write_fill_values() {
  const hid_t type = H5T_IEEE_F64LE;
  const Slab corner{{0, 0}, {2, 2}};
  Hdf5Example{"fill_value_contiguous", "never written, with a fill value"}.unwritten(
      "/data", type, {2, 3}, {.fill = -9.5});
  Hdf5Example{"fill_value_chunked", "chunks never written, with a fill value"}.unwritten(
      "/data", type, {2, 3}, {.chunk = {2, 2}, .fill = -9.5});
  Hdf5Example{"fill_value_missing_chunks", "one chunk of four is written, with a fill value"}
      .unwritten("/data", type, {4, 4}, {.chunk = {2, 2}, .fill = -9.5})
      .write("/data", corner, counting(4, 0.5));
  Hdf5Example{"fill_default_contiguous", "never written, and so zeros"}.unwritten("/data", type,
                                                                                  {2, 3});
  Hdf5Example{"fill_default_missing_chunks", "one chunk of four is written, and the rest are zeros"}
      .unwritten("/data", type, {4, 4}, {{2, 2}})
      .write("/data", corner, counting(4, 0.5));
}

void write_filters() {
  const auto with = [](const std::string& name, const std::string& about, const Step& filters) {
    Hdf5Example{"filter_" + name, about}.plain("/data", {{2, 6}, filters});
  };
  with("gzip", "deflate", deflate);
  with("shuffle", "shuffled bytes", H5Pset_shuffle);
  with("shuffle_gzip", "shuffled bytes, deflated", [](hid_t list) {
    H5Pset_shuffle(list);
    deflate(list);
  });
  with("fletcher32", "a checksum on each chunk", H5Pset_fletcher32);
  with("gzip_fletcher32", "deflate, and a checksum", [](hid_t list) {
    deflate(list);
    H5Pset_fletcher32(list);
  });
  with("fletcher32_shuffle_gzip", "the checksum first, as netCDF-C orders them", [](hid_t list) {
    H5Pset_fletcher32(list);
    H5Pset_shuffle(list);
    deflate(list);
  });
  with("gzip_shuffle", "deflated, and only then shuffled", [](hid_t list) {
    deflate(list);
    H5Pset_shuffle(list);
  });
  Hdf5Example masked{"filter_mask", "the first chunk has skipped its filter"};
  masked.dataset("/data", H5T_STD_U8LE, {8}, "1, 2, 3, 4, 5, 6, 7, 8", {{4}, deflate});
  write_unfiltered_chunk(*Handle{H5Dopen2(masked.file(), "/data", H5P_DEFAULT)}, {1, 2, 3, 4});
  with("scale_offset", "integers in as few bits as they need",
       [](hid_t list) { H5Pset_scaleoffset(list, H5Z_SO_INT, H5Z_SO_INT_MINBITS_DEFAULT); });
  with("szip", "szip", [](hid_t list) { H5Pset_szip(list, H5_SZIP_NN_OPTION_MASK, 4); });
  const Handle narrow{H5Tcopy(H5T_STD_U16LE)};
  H5Tset_precision(*narrow, 12);
  Hdf5Example{"filter_nbit", "12 bits of each 16"}.dataset("/data", *narrow, {4},
                                                           "0, 1, 2048, 4095", {{4}, H5Pset_nbit});
}

// What h5py writes with libver="latest".
void write_newer_indexes() {
  const auto with = [](const std::string& name, const std::string& about, const Storage& storage) {
    Hdf5Example{"latest_" + name, about, {Format::latest}}.plain("/data", storage);
  };
  with("contiguous", "superblock 3 and the newer object header", {});
  with("single_chunk", "one chunk, without an index", {{4, 6}});
  with("single_chunk_gzip", "one deflated chunk, without an index", {{4, 6}, deflate});
  with("implicit_index", "chunks allocated early, without an index",
       {{2, 3}, [](hid_t list) { H5Pset_alloc_time(list, H5D_ALLOC_TIME_EARLY); }});
  with("fixed_array", "chunks in a fixed array", {{2, 3}});
  with("fixed_array_gzip", "deflated chunks in a fixed array", {{2, 3}, deflate});
  with("extensible_array", "one unlimited dimension",
       {.chunk = {1, 1}, .max_shape = {H5S_UNLIMITED, 6}});
  with("extensible_array_last_axis", "only the last dimension is unlimited",
       {.chunk = {2, 2}, .max_shape = {4, H5S_UNLIMITED}});
  with("btree", "two unlimited dimensions",
       {.chunk = {2, 3}, .max_shape = {H5S_UNLIMITED, H5S_UNLIMITED}});
  with("unfiltered_edges", "edge chunks that skip the filters",
       {{3, 4}, [](hid_t list) {
          deflate(list);
          H5Pset_chunk_opts(list, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
        }});
}

// Structures that appear only past a size.
void write_large_indexes() {
  const auto with = [](const std::string& name, const std::string& about, hsize_t length,
                       const Storage& storage) {
    Hdf5Example{"latest_" + name, about, {Format::latest}}.dataset("/data", H5T_STD_I16LE, {length},
                                                                   counting(length), storage);
  };
  with("fixed_array_paged", "over 1,024 chunks, in pages", 1030, {{1}});
  with("extensible_array_super_block", "so many chunks that the array has a super block", 260,
       {.chunk = {1}, .max_shape = {H5S_UNLIMITED}});
  Hdf5Example{"latest_btree_deep", "a B-tree of chunks with two levels", {Format::latest}}.dataset(
      "/data", H5T_STD_I16LE, {10, 10}, counting(100),
      {.chunk = {1, 1}, .max_shape = {H5S_UNLIMITED, H5S_UNLIMITED}});
}

}  // namespace

void write_hdf5_storage() {
  write_large_indexes();
  write_layouts();
  write_fill_values();
  write_filters();
  write_newer_indexes();
}

}  // namespace scifuzz::seeds
