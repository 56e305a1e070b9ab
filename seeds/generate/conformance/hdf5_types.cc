#include "generate/conformance/hdf5_example.h"

namespace scifuzz::seeds {
namespace {

void of_type(const std::string& name, const std::string& about, hid_t type, const List& values) {
  Hdf5Example{"type_" + name, about}.dataset("/data", type, {values.size()}, values);
}

Handle compound(const std::vector<std::pair<const char*, hid_t>>& members, std::size_t gap = 0) {
  std::size_t size = 0;
  for (const auto& [name, type] : members) size += H5Tget_size(type) + gap;
  Handle whole{H5Tcreate(H5T_COMPOUND, size)};
  std::size_t offset = 0;
  for (const auto& [name, type] : members) {
    H5Tinsert(*whole, name, offset, type);
    offset += H5Tget_size(type) + gap;
  }
  return whole;
}

Handle enumeration(const std::vector<std::pair<const char*, std::int8_t>>& members) {
  Handle type{H5Tenum_create(H5T_STD_I8LE)};
  for (const auto& [name, value] : members) H5Tenum_insert(*type, name, &value);
  return type;
}

void write_numbers() {
  const std::map<std::string, hid_t> types{
      {"int8", H5T_STD_I8LE},     {"uint8", H5T_STD_U8LE},   {"int16", H5T_STD_I16LE},
      {"uint16", H5T_STD_U16LE},  {"int32", H5T_STD_I32LE},  {"uint32", H5T_STD_U32LE},
      {"int64", H5T_STD_I64LE},   {"uint64", H5T_STD_U64LE}, {"float32", H5T_IEEE_F32LE},
      {"float64", H5T_IEEE_F64LE}};
  for (const auto& [name, values] : edge_values()) {
    const hid_t type = types.at(name.substr(0, name.find('_')));
    of_type(name, "numbers at the edges of their type", type, values);
    if (name != "int16" && name != "float64") continue;
    const Handle swapped{H5Tcopy(type)};
    H5Tset_order(*swapped, H5T_ORDER_BE);
    of_type(name + "_big_endian", "the other byte order", *swapped, values);
  }
  const Handle half{H5Tcopy(H5T_IEEE_F32LE)};
  H5Tset_fields(*half, 15, 10, 5, 0, 10);
  H5Tset_size(*half, 2);
  H5Tset_ebias(*half, 15);
  of_type("float16", "half precision", *half,
          "-1.5, 0.0999755859375, 5.960464477539063e-8, 65504.0");
  const Handle narrow{H5Tcopy(H5T_STD_I16LE)};
  H5Tset_precision(*narrow, 12);
  of_type("int12", "12 bits of 16, without the sign in the others", *narrow, "-2048, -1, 1, 2047");
  of_type("bitfield", "a bit field", H5T_STD_B8LE, "0, 1, 128, 255");
  of_type("enum", "an enumeration", *enumeration({{"LOW", -1}, {"MIDDLE", 0}, {"HIGH", 42}}),
          "42, -1, 0");
  of_type("bool", "h5py's booleans", *enumeration({{"FALSE", 0}, {"TRUE", 1}}), "1, 0, 1");
}

void write_text() {
  const List words = R"("rain", "", "a whole")";
  const List accents = R"("température", "温度", "🌊")";
  const List latin = R"({"bytes": "63616fe9"}, {"bytes": "fffe"})";
  const Handle variable = string_type(H5T_VARIABLE, H5T_CSET_UTF8);
  of_type("string", "strings of variable length", *variable, words);
  of_type("string_utf8", "strings beyond ASCII", *variable, accents);
  of_type("string_not_utf8", "strings that are not UTF-8",
          *string_type(H5T_VARIABLE, H5T_CSET_ASCII), latin);
  of_type("fixed_string", "strings padded with zeros", *string_type(7, H5T_CSET_ASCII), words);
  of_type("fixed_string_utf8", "padded strings beyond ASCII", *string_type(12, H5T_CSET_UTF8),
          accents);
  of_type("fixed_string_not_utf8", "padded strings that are not UTF-8",
          *string_type(4, H5T_CSET_ASCII), latin);
  of_type("fixed_string_terminated", "strings as C writes them",
          *string_type(8, H5T_CSET_ASCII, H5T_STR_NULLTERM), words);
  of_type("fixed_string_spaces", "strings padded with spaces, as Fortran writes them",
          *string_type(7, H5T_CSET_ASCII, H5T_STR_SPACEPAD), words);
  of_type("opaque", "opaque bytes", *Handle{H5Tcreate(H5T_OPAQUE, 3)},
          R"({"bytes": "00ff10"}, {"bytes": "610000"})");
}

void write_nested() {
  const List pairs =
      R"({"fields": {"id": -3, "depth": 2.5}}, {"fields": {"id": 300, "depth": -0.125}})";
  const std::vector<std::pair<const char*, hid_t>> members{{"id", H5T_STD_I16LE},
                                                           {"depth", H5T_IEEE_F64LE}};
  of_type("compound", "a packed compound", *compound(members), pairs);
  of_type("compound_padded", "a compound with gaps", *compound(members, 6), pairs);
  Hdf5Example{"type_compound_version_3", "a compound in the newer encoding", {Format::v18}}.dataset(
      "/data", *compound(members), {2}, pairs);
  of_type("compound_nested", "a compound within another",
          *compound({{"flag", H5T_STD_U8LE}, {"place", *compound(members)}}),
          R"({"fields": {"flag": 200, "place": {"fields": {"id": 7, "depth": 1.5}}}})");
  of_type("compound_with_string", "a compound with a string of variable length",
          *compound({{"name", *string_type(H5T_VARIABLE, H5T_CSET_UTF8)}, {"id", H5T_STD_I32LE}}),
          R"({"fields": {"name": "north", "id": 1}}, {"fields": {"name": "", "id": -2}})");
  const hsize_t three = 3;
  const Handle triple{H5Tarray_create2(H5T_STD_I32LE, 1, &three)};
  of_type("compound_with_array", "a compound with an array",
          *compound({{"id", H5T_STD_I8LE}, {"xyz", *triple}}),
          R"({"fields": {"id": 1, "xyz": [1, -2, 3]}}, {"fields": {"id": 2, "xyz": [4, 5, -6]}})");
  of_type("complex", "h5py's complex numbers",
          *compound({{"r", H5T_IEEE_F64LE}, {"i", H5T_IEEE_F64LE}}),
          R"({"fields": {"r": 1.5, "i": -2.25}})");
  of_type("array", "elements that are arrays", *triple, "[1, -2, 3], [4, 5, -6]");
  of_type("sequence", "sequences of variable length", *Handle{H5Tvlen_create(H5T_STD_I32LE)},
          "[1, -2, 3], [], [4]");
  Hdf5Example{"type_reference", "references to objects, and a null one"}
      .group("/group")
      .plain()
      .dataset("/references", H5T_STD_REF_OBJ, {3},
               R"({"reference": "/data"}, {"reference": "/group"}, {"reference": null})");
  Hdf5Example named{"type_committed", "a type that is an object of its own"};
  const Handle shared{H5Tcopy(H5T_STD_I16LE)};
  H5Tcommit2(named.file(), "type", *shared, H5P_DEFAULT, *properties(H5P_DATATYPE_CREATE),
             H5P_DEFAULT);
  named.dataset("/data", *shared, {3}, counting(3));
  Hdf5Example on_attribute{"attribute_committed_type",
                           "an attribute whose type is an object of its own"};
  const Handle own{H5Tcopy(H5T_STD_I16LE)};
  H5Tcommit2(on_attribute.file(), "type", *own, H5P_DEFAULT, *properties(H5P_DATATYPE_CREATE),
             H5P_DEFAULT);
  on_attribute.plain().attribute("/data", "range", *own, {2}, counting(2));
}

void write_attributes() {
  const auto with = [](const std::string& name, const std::string& about, hid_t type,
                       const Shape& shape, const List& values) {
    Hdf5Example{"attribute_" + name, about}.plain().attribute("/data", "value", type, shape,
                                                              values);
  };
  const Handle text = string_type(H5T_VARIABLE, H5T_CSET_UTF8);
  with("integer", "a scalar of 64 bits", H5T_STD_I64LE, {}, "-42");
  with("float", "a scalar", H5T_IEEE_F64LE, {}, "0.1");
  with("matrix", "an attribute of two dimensions", H5T_STD_I32LE, {2, 3}, counting(6));
  with("no_elements", "an attribute of length 0", H5T_STD_I32LE, {0}, "");
  with("string", "a string of variable length", *text, {}, R"("metres")");
  with("string_utf8", "a string beyond ASCII", *text, {}, R"("°C")");
  with("strings", "several strings", *text, {2}, R"("north", "east")");
  with("fixed_string", "a string of fixed length", *string_type(8, H5T_CSET_ASCII), {},
       R"("metres")");
  with("compound", "a compound", *compound({{"low", H5T_STD_I32LE}, {"high", H5T_IEEE_F32LE}}), {},
       R"({"fields": {"low": -1, "high": 2.5}})");
  with("reference", "a reference", H5T_STD_REF_OBJ, {}, R"({"reference": "/data"})");
}

}  // namespace

void write_hdf5_types() {
  write_numbers();
  write_text();
  write_nested();
  write_attributes();
}

}  // namespace scifuzz::seeds
