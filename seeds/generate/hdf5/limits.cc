// Valid files that go as far as HDF5 allows, or further than most do.
#include "builder.h"

namespace scifuzz::seeds {
namespace {

void highest_ranks(hid_t file) {
  Shape shape(H5S_MAX_RANK, 1);
  shape.back() = 2;
  counting_dataset(file, "contiguous", H5T_NATIVE_INT, space(shape));
  const Shape of_chunks(shape.begin() + 2, shape.end());
  counting_dataset(file, "chunked", H5T_NATIVE_INT, space(of_chunks), chunked(of_chunks));
  const std::vector<int> values{1, 2};
  const Handle array{H5Tarray_create2(H5T_NATIVE_INT, H5S_MAX_RANK, shape.data())};
  dataset_and_attribute(file, "array", *array, 1, values.data());
}

void long_names(hid_t file) {
  const std::string name(1500, 'n');
  const Handle compound{H5Tcreate(H5T_COMPOUND, sizeof(int))};
  H5Tinsert(*compound, name.c_str(), 0, H5T_NATIVE_INT);
  const int value = 7;
  dataset_and_attribute(file, name, *compound, 1, &value);
}

// Their numbers and offsets no longer fit in a byte.
void many_members(hid_t file) {
  constexpr std::size_t members = 300;
  const Handle compound{H5Tcreate(H5T_COMPOUND, members)};
  const Handle enumeration{H5Tenum_create(H5T_NATIVE_USHORT)};
  for (std::size_t member = 0; member < members; ++member) {
    const auto value = static_cast<unsigned short>(member);
    H5Tinsert(*compound, std::to_string(member).c_str(), member, H5T_NATIVE_UCHAR);
    H5Tenum_insert(*enumeration, std::to_string(member).c_str(), &value);
  }
  const std::vector<unsigned char> values(members, 1);
  H5Dwrite(*empty_dataset(file, "compound", *compound, space({1})), *compound, H5S_ALL, H5S_ALL,
           H5P_DEFAULT, values.data());
  H5Dwrite(*empty_dataset(file, "enumeration", *enumeration, space({1})), *enumeration, H5S_ALL,
           H5S_ALL, H5P_DEFAULT, values.data());
}

void large_sizes(hid_t file) {
  const Handle compact = properties(H5P_DATASET_CREATE);
  H5Pset_layout(*compact, H5D_COMPACT);
  counting_dataset(file, "compact", H5T_NATIVE_USHORT, space({32'700}), compact);
  empty_dataset(file, "vast", H5T_NATIVE_CHAR, space({hsize_t{1} << 40}, {H5S_UNLIMITED}),
                chunked({16}));
  empty_dataset(file, "large chunk", H5T_NATIVE_CHAR, space({1}, {H5S_UNLIMITED}),
                chunked({0xffff'ffff}));
  empty_dataset(file, "no elements", H5T_NATIVE_INT, space({0, 3}));
  const Handle text{H5Tcreate(H5T_STRING, 70'000)};
  empty_dataset(file, "large element", *text, space({1}));
}

// An integer need not fill its element.
void odd_numbers(hid_t file) {
  for (const auto& [offset, precision] : {std::pair{0U, 40U}, {24U, 40U}, {3U, 61U}}) {
    const Handle type{H5Tcopy(H5T_STD_U64LE)};
    H5Tset_precision(*type, precision);
    H5Tset_offset(*type, offset);
    counting_dataset(file, std::to_string(offset), *type, space({2}));
  }
  const Handle wide{H5Tcopy(H5T_STD_I64BE)};
  H5Tset_precision(*wide, 128);
  counting_dataset(file, "wide", *wide, space({2}));
}

void most_filters(hid_t file) {
  const Handle creation = chunked({4});
  for (int filter = 0; filter < H5Z_MAX_NFILTERS; ++filter) H5Pset_shuffle(*creation);
  counting_dataset(file, "d", H5T_NATIVE_INT, space({4}), creation);
}

}  // namespace

void write_limit_files() {
  seed_in_both_formats("rank", highest_ranks);
  seed_in_both_formats("names", long_names);
  seed_in_both_formats("members", many_members);
  seed("sizes", {}, large_sizes);
  seed_in_both_formats("numbers", odd_numbers);
  seed_in_both_formats("filters", most_filters);
}

}  // namespace scifuzz::seeds
