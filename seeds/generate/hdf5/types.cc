// Each class of datatype but references, in both byte orders.
#include <array>
#include <cstdint>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

void number_seed(const std::string& name, const std::vector<hid_t>& types) {
  seed("type_" + name, {}, [&](hid_t file) {
    int number = 0;
    for (const hid_t type : types) {
      counting_dataset(file, "d" + std::to_string(number++), type, space({3}));
    }
  });
}

// Two elements of it, whose bytes are all 1 unless `values` are given.
void type_seeds(const std::string& name, hid_t type, const void* values = nullptr) {
  const std::vector<std::uint8_t> ones(2 * H5Tget_size(type), 1);
  seed_in_both_formats("type_" + name, [&](hid_t file) {
    dataset_and_attribute(file, "d", type, 2, values != nullptr ? values : ones.data());
  });
}

Handle string_type(std::size_t size, H5T_str_t padding, H5T_cset_t characters) {
  Handle type{H5Tcopy(H5T_C_S1)};
  H5Tset_size(*type, size);
  H5Tset_strpad(*type, padding);
  H5Tset_cset(*type, characters);
  return type;
}

Handle array_of(hid_t base, const Shape& shape) {
  return Handle{H5Tarray_create2(base, static_cast<unsigned>(shape.size()), shape.data())};
}

Handle enumeration() {
  Handle type{H5Tenum_create(H5T_STD_I16BE)};
  const std::array<std::uint8_t, 4> values{0, 0, 1, 1};
  H5Tenum_insert(*type, "off", values.data());
  H5Tenum_insert(*type, "on", &values[2]);
  return type;
}

Handle pair_of(hid_t first, hid_t second) {
  Handle type{H5Tcreate(H5T_COMPOUND, H5Tget_size(first) + H5Tget_size(second))};
  H5Tinsert(*type, "first", 0, first);
  H5Tinsert(*type, "second", H5Tget_size(first), second);
  return type;
}

void write_number_seeds() {
  number_seed("signed_le", {H5T_STD_I8LE, H5T_STD_I16LE, H5T_STD_I32LE, H5T_STD_I64LE});
  number_seed("unsigned_be", {H5T_STD_U8BE, H5T_STD_U16BE, H5T_STD_U32BE, H5T_STD_U64BE});
  number_seed("float_le", {H5T_IEEE_F32LE, H5T_IEEE_F64LE});
  number_seed("float_be", {H5T_IEEE_F32BE, H5T_IEEE_F64BE});
  number_seed("float_long", {H5T_NATIVE_LDOUBLE});
  number_seed("float_vax", {H5T_VAX_F32});

  const Handle odd{H5Tcopy(H5T_STD_I32BE)};
  H5Tset_size(*odd, 3);
  H5Tset_precision(*odd, 19);
  H5Tset_offset(*odd, 2);
  number_seed("integer_19_bits", {*odd});
  const Handle half{H5Tcopy(H5T_IEEE_F32LE)};
  H5Tset_fields(*half, 15, 10, 5, 0, 10);
  H5Tset_size(*half, 2);
  H5Tset_ebias(*half, 15);
  number_seed("float_half", {*half});
}

void write_variable_length_seeds() {
  const Handle text = string_type(H5T_VARIABLE, H5T_STR_NULLTERM, H5T_CSET_UTF8);
  std::array<const char*, 2> words{"größe", ""};
  type_seeds("string_variable", *text, words.data());
  const std::array<const char*, 4> word_pairs{"a", "b", "c", nullptr};
  type_seeds("array_of_strings", *array_of(*text, {2}), word_pairs.data());

  std::array<std::int32_t, 3> numbers{1, 2, 3};
  std::array<hvl_t, 2> lists{{{3, numbers.data()}, {0, nullptr}}};
  const Handle list{H5Tvlen_create(H5T_STD_I32BE)};
  type_seeds("sequence", *list, lists.data());
  const std::array<hvl_t, 2> nested{{{2, lists.data()}, {1, lists.data()}}};
  type_seeds("sequence_nested", *Handle{H5Tvlen_create(*list)}, nested.data());

  // It leaves its global heap too little room to describe the rest as free.
  seed("type_sequence_filling_its_heap", {Format::latest}, [&](hid_t file) {
    std::vector<std::int32_t> many(1014);
    const hvl_t only{many.size(), many.data()};
    attribute(file, "a", *list, space({1}), &only);
  });

  struct Record {
    const char* name;
    hvl_t list;
  };
  const std::array<Record, 2> records{{{"one", lists[0]}, {"none", lists[1]}}};
  type_seeds("compound_variable", *pair_of(*text, *list), records.data());

  seed("type_string_variable_fill", {Format::latest}, [&](hid_t file) {
    const Handle creation = chunked({2});
    H5Pset_fill_value(*creation, *text, words.data());
    empty_dataset(file, "d", *text, space({3}), creation);
  });
}

}  // namespace

void write_type_seeds() {
  seed_in_both_formats("attribute_named_type", [](hid_t file) {
    const Handle type{H5Tcopy(H5T_NATIVE_INT)};
    H5Tcommit2(file, "t", *type, H5P_DEFAULT, *properties(H5P_DATATYPE_CREATE), H5P_DEFAULT);
    const int value = 7;
    attribute(file, "a", *type, space({1}), &value);
  });
  write_number_seeds();
  write_variable_length_seeds();
  type_seeds("string_terminated", *string_type(4, H5T_STR_NULLTERM, H5T_CSET_ASCII), "ab\0\0a\n\"");
  type_seeds("string_spaced", *string_type(4, H5T_STR_SPACEPAD, H5T_CSET_UTF8), "é  abcd");
  type_seeds("bitfield", H5T_STD_B16BE);
  type_seeds("time", H5T_UNIX_D32LE);
  const Handle opaque{H5Tcreate(H5T_OPAQUE, 3)};
  H5Tset_tag(*opaque, "three bytes");
  type_seeds("opaque", *opaque);
  type_seeds("enum", *enumeration());
  type_seeds("array", *array_of(H5T_STD_I16BE, {2, 3}));
  const Handle compound = pair_of(H5T_STD_I8LE, H5T_IEEE_F64BE);
  type_seeds("compound", *compound);
  type_seeds("compound_nested", *pair_of(*array_of(*compound, {2}), *enumeration()));
  seed_in_both_formats("type_named", [&](hid_t file) {
    const Handle named{H5Tcopy(*compound)};
    H5Tcommit2(file, "t", *named, H5P_DEFAULT, *properties(H5P_DATATYPE_CREATE), H5P_DEFAULT);
    number_attributes(*named, 1);
    const std::array<std::uint8_t, 9> element{1};
    dataset_and_attribute(file, "d", *named, 1, element.data());
  });
}

}  // namespace scifuzz::seeds
