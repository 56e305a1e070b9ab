// `repro audit` compares what an HDF5 file says with what it has.
#include <blosc.h>
#include <bzlib.h>
#include <fcntl.h>
#include <hdf5_hl.h>
#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <fstream>
#include <numeric>

#include "auditing.h"
#include "base/descriptor.h"
#include "formats/hdf5/map.h"
#include "hdf5/api/handle.h"
#include "hdf5/codecs/codecs.h"

namespace scifuzz::test {
namespace {

using hdf5::Codec;
using hdf5::Handle;
using Hdf5Audit = Auditing;

Handle create(const char* path, hid_t creation = H5P_DEFAULT, hid_t access = H5P_DEFAULT) {
  return Handle{H5Fcreate(path, H5F_ACC_TRUNC, creation, access)};
}

Handle line(hsize_t length, hsize_t most = 0) {
  return Handle{H5Screate_simple(1, &length, most == 0 ? nullptr : &most)};
}

Handle in_chunks_of(hsize_t length) {
  Handle creation{H5Pcreate(H5P_DATASET_CREATE)};
  H5Pset_chunk(*creation, 1, &length);
  return creation;
}

Handle empty_dataset(const Handle& file, const std::string& name, const Handle& space,
                     hid_t creation = H5P_DEFAULT, hid_t type = H5T_NATIVE_INT) {
  return Handle{H5Dcreate2(*file, name.c_str(), type, *space, H5P_DEFAULT, creation, H5P_DEFAULT)};
}

Handle counting(const Handle& file, const std::string& name, hsize_t length,
                hid_t creation = H5P_DEFAULT) {
  std::vector<int> values(length);
  std::iota(values.begin(), values.end(), 1);
  Handle dataset = empty_dataset(file, name, line(length), creation);
  EXPECT_GE(H5Dwrite(*dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), 0);
  return dataset;
}

// Copies a file, with the field that `number` others of its kind come before changed.
void change_field(const fs::path& from, const fs::path& to, std::string_view structure,
                  std::string_view name, int number,
                  const std::function<std::uint64_t(std::uint64_t)>& change) {
  const std::string content = content_of(from);
  Buffer file(content.begin(), content.end());
  const FormatMap map = hdf5::map_file(file);
  for (const Field& field : map.fields) {
    if (map.structures[field.structure].name == structure && field.name == name && number-- == 0)
      map.set(file, field, change(map.get(file, field)));
  }
  ASSERT_LT(number, 0) << name;
  hdf5::map_file(file).repair_checksums(file);
  std::ofstream{to, std::ios::binary} << as_text(file);
}

TEST_F(Hdf5Audit, AnIndexHasLostEntriesOrSharesStorage) {
  {
    const Handle file = create("sound.h5");
    counting(file, "v", 80, *in_chunks_of(10));
    counting(file, "w", 5);
  }
  change_field("sound.h5", "chunks.h5", "v1 B-tree node", "entries", 1, [](auto) { return 3; });
  change_field("sound.h5", "links.h5", "symbol table node", "entries", 0, [](auto) { return 1; });
  change_field("sound.h5", "shared.h5", "v1 B-tree entry", "child address", 2,
               [](std::uint64_t address) { return address + 40; });
  const Rows all = rows({"."});
  expect(all, "sound.h5", "intact");
  expect(all, "chunks.h5", "damaged", "/v has lost 5 of its 8 chunks");
  EXPECT_EQ(all.at("chunks.h5")["readable"], Json::array({"/w"}));
  expect(all, "links.h5", "damaged", "/ has lost 1 of its links");
  expect(all, "shared.h5", "damaged", "share a byte");
}

TEST_F(Hdf5Audit, TwoIndexesDisagree) {
  {
    const Handle creation{H5Pcreate(H5P_FILE_CREATE)};
    H5Pset_attr_creation_order(*creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    const Handle file = create("sound.h5", *creation);
    for (int number = 0; number < 12; ++number)
      H5LTset_attribute_int(*file, "/", std::to_string(number).c_str(), &number, 1);
  }
  for (const char* name : {"root records", "total records"}) {
    change_field(fs::exists("fewer.h5") ? "fewer.h5" : "sound.h5", "fewer.h5", "v2 B-tree header",
                 name, 1, [](auto) { return 8; });
  }
  expect(rows({"."}), "fewer.h5", "damaged", "= 8, expected 12");
}

TEST_F(Hdf5Audit, DeletingAndShrinkingLoseNothing) {
  {
    const Handle file = create("edited.h5");
    for (int number = 0; number < 40; ++number) counting(file, std::to_string(number), 500);
    H5DSattach_scale(*counting(file, "user", 9), *counting(file, "scale", 9), 0);
    const hsize_t shorter = 15;
    H5Dset_extent(*counting(file, "shrunk", 2000, *in_chunks_of(10)), &shorter);
    H5Fflush(*file, H5F_SCOPE_GLOBAL);
    H5Ldelete(*file, "user", H5P_DEFAULT);
    for (int number = 3; number < 40; ++number)
      H5Ldelete(*file, std::to_string(number).c_str(), H5P_DEFAULT);
  }
  expect(rows({"."}), "edited.h5", "intact");
}

TEST_F(Hdf5Audit, ASourceIsTooShortOrASeriesHasAGap) {
  const auto stack = [](const char* path, const char* source_file, const char* source_name,
                        bool is_a_series, const Handle& source) {
    const Handle space = line(10, is_a_series ? H5S_UNLIMITED : 0);
    const hsize_t start = 0;
    const hsize_t block = 10;
    const hsize_t count = is_a_series ? H5S_UNLIMITED : 1;
    H5Sselect_hyperslab(*space, H5S_SELECT_SET, &start, &block, &count, &block);
    const Handle creation{H5Pcreate(H5P_DATASET_CREATE)};
    H5Pset_virtual(*creation, *space, source_file, source_name, *source);
    EXPECT_TRUE(empty_dataset(create(path), "stack", space, *creation));
  };
  for (const char* path : {"whole0.h5", "whole1.h5", "gap0.h5", "gap3.h5"})
    counting(create(path), "v", 10);
  {
    const Handle file = create("named.h5");
    for (const char* name : {"v0", "v2"}) counting(file, name, 10);
    counting(file, "small", 9);
  }
  const Handle later = line(11);
  const hsize_t second = 1;
  const hsize_t ten = 10;
  H5Sselect_hyperslab(*later, H5S_SELECT_SET, &second, nullptr, &ten, nullptr);
  stack("series.h5", "whole%b.h5", "v", true, line(10));
  stack("file_gap.h5", "gap%b.h5", "v", true, line(10));
  stack("name_gap.h5", "named.h5", "v%b", true, line(10));
  stack("all.h5", "named.h5", "small", false, line(10));
  stack("part.h5", "whole0.h5", "v", false, later);
  counting(create("lossy.h5"), "v", 10, *in_chunks_of(2));
  change_field("lossy.h5", "lossy.h5", "v1 B-tree node", "entries", 1, [](auto) { return 3; });
  stack("of_lossy.h5", "lossy.h5", "v", false, line(10));
  for (const std::string name : {"full", "half"}) {
    const Handle creation{H5Pcreate(H5P_DATASET_CREATE)};
    H5Pset_external(*creation, (name + ".raw").c_str(), 0, 5000);
    H5Pset_external(*creation, "spare.raw", 0, H5F_UNLIMITED);
    counting(create((name + ".h5").c_str()), "v", 1000, *creation);
  }
  fs::resize_file("half.raw", 2000);

  const Rows all = rows({"."});
  for (const char* name : {"series.h5", "full.h5"}) expect(all, name, "intact");
  expect(all, "file_gap.h5", "damaged", "v in gap1.h5, which is missing");
  expect(all, "name_gap.h5", "damaged", "v1 in named.h5, which is missing");
  expect(all, "all.h5", "damaged", "10 elements, and it has 9");
  expect(all, "part.h5", "damaged", "11 elements, and it has 10");
  expect(all, "of_lossy.h5", "damaged", "lost 2 of its 5 chunks");
  expect(all, "half.h5", "damaged", "2000 of its 4000 bytes");
}

TEST_F(Hdf5Audit, ReferencesMustLeadSomewhere) {
  for (const std::size_t bytes : {4UL, 8UL}) {
    const Handle creation{H5Pcreate(H5P_FILE_CREATE)};
    H5Pset_sizes(*creation, bytes, bytes);
    const Handle file = create((std::to_string(bytes) + ".h5").c_str(), *creation);
    H5DSattach_scale(*counting(file, "rain", 4), *counting(file, "x", 4), 0);
    std::array<hobj_ref_t, 3> objects{};
    H5Rcreate(&objects[1], *file, "x", H5R_OBJECT, -1);
    const Handle packed = in_chunks_of(3);
    H5Pset_deflate(*packed, 1);
    for (const hid_t layout : {hid_t{H5P_DEFAULT}, *packed}) {
      // One at a time: the library does not shorten the addresses of several.
      const Handle second = line(3);
      const hsize_t index = 1;
      H5Sselect_elements(*second, H5S_SELECT_SET, 1, &index);
      H5Dwrite(*empty_dataset(file, layout == H5P_DEFAULT ? "objects" : "packed", line(3), layout,
                              H5T_STD_REF_OBJ),
               H5T_STD_REF_OBJ, *line(1), *second, H5P_DEFAULT, &objects[1]);
    }
    if (bytes == 4) continue;
    hdset_reg_ref_t region{};
    H5Rcreate(&region, *file, "rain", H5R_DATASET_REGION, *line(4));
    H5Dwrite(*empty_dataset(file, "region", line(1), H5P_DEFAULT, H5T_STD_REF_DSETREG),
             H5T_STD_REF_DSETREG, H5S_ALL, H5S_ALL, H5P_DEFAULT, &region);
    H5Ocopy(*file, "rain", *create("copied.h5"), "rain", H5P_DEFAULT, H5P_DEFAULT);
    objects[1] = 12345;
    H5Dwrite(*empty_dataset(create("wild.h5"), "packed", line(3), *packed, H5T_STD_REF_OBJ),
             H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, H5P_DEFAULT, objects.data());
  }
  std::string content = content_of("8.h5");
  write("heap.h5", content.replace(content.find("GCOL"), 4096, 4096, '\0'));
  const Rows all = rows({"."});
  for (const char* name : {"4.h5", "8.h5"}) expect(all, name, "intact");
  expect(all, "copied.h5", "damaged", "DIMENSION_LIST of /rain has 1 reference that leads nowhere");
  expect(all, "wild.h5", "damaged", "/packed has 1 reference that leads nowhere");
  expect(all, "heap.h5", "damaged", "zeros");
}

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

// Of bytes that are all alike, and a multiple of 8 in number.
std::string pack(int filter, const std::string& plain) {
  std::string room(1000, '\0');
  const auto first = [&](auto size) { return room.substr(0, static_cast<std::size_t>(size)); };
  if (filter == Codec::deflate) {
    uLongf size = room.size();
    compress(reinterpret_cast<Bytef*>(room.data()), &size, as_bytes(plain).data(), plain.size());
    return first(size);
  }
  if (filter == Codec::bzip2) {
    unsigned size = 1000;
    BZ2_bzBuffToBuffCompress(room.data(), &size, std::string(plain).data(),
                             static_cast<unsigned>(plain.size()), 1, 0, 0);
    return first(size);
  }
  if (filter == Codec::zstd)
    return first(ZSTD_compress(room.data(), room.size(), plain.data(), plain.size(), 1));
  if (filter == Codec::blosc) {
    return first(blosc_compress_ctx(5, 1, 1, plain.size(), plain.data(), room.data(), room.size(),
                                    "blosclz", 0, 1));
  }
  if (filter == Codec::lzf) return {0, plain[0], '\xe0', static_cast<char>(plain.size() - 10), 0};
  const std::string block =
      first(LZ4_compress_default(plain.data(), room.data(), static_cast<int>(plain.size()), 1000));
  return big_endian(0) + big_endian(plain.size()) + big_endian(plain.size()) +
         big_endian(block.size()) + block;
}

TEST_F(Hdf5Audit, EachCommonFilterIsReadAndMustGiveTheChunksSize) {
  const std::array<unsigned, 5> parameters{1, 0, 1, 0, 2};
  std::size_t files = 0;
  for (const Codec& codec : hdf5::all_codecs()) {
    if (codec.id == Codec::shuffle || codec.id == Codec::fletcher32) continue;
    const std::string whole = pack(codec.id, std::string(200, '\xff'));
    for (const auto& [name, chunk] :
         std::map<std::string, std::string>{{"whole", whole},
                                            {"short", pack(codec.id, std::string(96, '\xff'))},
                                            {"cut", whole.substr(0, whole.size() - 1)}}) {
      const Handle creation = in_chunks_of(50);
      H5Pset_filter(*creation, codec.id, H5Z_FLAG_OPTIONAL, codec.id == Codec::deflate ? 1 : 5,
                    parameters.data());
      const hsize_t start = 0;
      H5Dwrite_chunk(*empty_dataset(create((name + codec.name).c_str()), "v", line(50), *creation),
                     H5P_DEFAULT, 0, &start, chunk.size(), chunk.data());
      ++files;
    }
  }
  const Rows all = rows({"."});
  EXPECT_EQ(all.size(), files);
  for (const auto& [name, row] : all) {
    if (name.starts_with("whole")) expect(all, name, "intact");
    if (name.starts_with("short")) expect(all, name, "damaged", "inflates to 96 bytes");
    if (name.starts_with("cut")) expect(all, name, "damaged", "cannot be read");
  }
}

TEST_F(Hdf5Audit, ValuesThatScaleOffsetCannotShortenAreSound) {
  const Handle creation = in_chunks_of(3);
  H5Pset_scaleoffset(*creation, H5Z_SO_INT, H5Z_SO_INT_MINBITS_DEFAULT);
  H5Pset_deflate(*creation, 1);
  const std::array<std::uint8_t, 3> values{1, 0, 255};
  H5Dwrite(*empty_dataset(create("whole"), "v", line(3), *creation, H5T_NATIVE_UINT8),
           H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  const std::string chunk = pack(Codec::deflate, '\10' + std::string(22, '\0'));
  const hsize_t start = 0;
  H5Dwrite_chunk(*empty_dataset(create("short"), "v", line(3), *creation, H5T_NATIVE_UINT8),
                 H5P_DEFAULT, 0, &start, chunk.size(), chunk.data());
  const Rows all = rows({"."});
  expect(all, "whole", "intact");
  expect(all, "short", "damaged", "inflates to 2 bytes");
}

TEST(Codecs, BitsAndBytesComeBackInOrder) {
  const auto plain = [](int id, const Buffer& packed, const std::vector<unsigned>& parameters) {
    Buffer room;
    const Bytes bytes =
        hdf5::unpack(*hdf5::codec_with_id(id), {packed, parameters}, room, 100).value_or(Bytes{});
    return Buffer(bytes.begin(), bytes.end());
  };
  EXPECT_EQ(plain(Codec::shuffle, {1, 3, 5, 2, 4, 6, 7}, {2}), (Buffer{1, 2, 3, 4, 5, 6, 7}));
  EXPECT_EQ(plain(Codec::bitshuffle, {0xaa, 0xcc, 0xf0, 0, 0, 0, 0, 1, 9}, {0, 0, 1}),
            (Buffer{128, 1, 2, 3, 4, 5, 6, 7, 9}));
  EXPECT_EQ(plain(Codec::lzf, {1, 7, 8, 0x20, 1}, {}), (Buffer{7, 8, 7, 8, 7}));
}

TEST_F(Hdf5Audit, AChunkOfZerosIsNotProtected) {
  const Handle creation = in_chunks_of(10);
  H5Pset_fletcher32(*creation);
  const hsize_t start = 10;
  H5Dwrite_chunk(*counting(create("zeroed.h5"), "v", 40, *creation), H5P_DEFAULT, 0, &start, 44,
                 std::string(44, '\0').data());
  const Rows all = rows({"."});
  expect(all, "zeroed.h5", "intact", "zeros pass Fletcher-32: the chunk at (10) of /v");
  EXPECT_EQ(all.at("zeroed.h5")["checksummed_bytes"], 3 * 44);
}

TEST_F(Hdf5Audit, ValuesInAHoleAreUnverified) {
  counting(create("plain.h5"), "v", 100'000);
  counting(create("chunked.h5"), "v", 100'000, *in_chunks_of(10'000));
  {
    // Its hole lies beyond its last element.
    const Handle file = create("padded.h5");
    const int value = 1;
    H5Dwrite(*empty_dataset(file, "v", line(1, H5S_UNLIMITED), *in_chunks_of(100'000)),
             H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value);
  }
  for (const char* path : {"plain.h5", "chunked.h5", "padded.h5"}) {
    const Descriptor file{open(path, O_RDWR)};
    if (fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 131'072, 131'072) != 0 ||
        lseek(file.get(), 0, SEEK_HOLE) != 131'072)
      GTEST_SKIP() << "this file system shows no holes";
  }
  const Rows all = rows({"."});
  for (const char* name : {"plain.h5", "chunked.h5"})
    expect(all, name, "unverified", "131072 bytes of /v are holes");
  expect(all, "padded.h5", "intact");
}

TEST_F(Hdf5Audit, NoPartOfASoundSetIsDamaged) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_fapl_split(*access, "-m.h5", H5P_DEFAULT, "-r.h5", H5P_DEFAULT);
  counting(create("split", H5P_DEFAULT, *access), "v", 1000);
  H5Pset_fapl_family(*access, 2048, H5P_DEFAULT);
  counting(create("run7_%03d.h5", H5P_DEFAULT, *access), "v", 1000);
  write("alone-r.h5", content_of("split-r.h5"));
  const Rows all = rows({"."});
  EXPECT_GT(all.size(), 5);
  for (const auto& [name, row] : all)
    expect(all, name, name == "alone-r.h5" ? "damaged" : "unverified");
}

}  // namespace
}  // namespace scifuzz::test
