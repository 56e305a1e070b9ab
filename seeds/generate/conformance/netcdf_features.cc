// The features that classic netCDF and netCDF-4 share, and the classic format's own.
#include "generate/conformance/netcdf_example.h"

namespace scifuzz::seeds {
namespace {

void write_types(int mode) {
  const std::map<std::string, nc_type> types{
      {"int8", NC_BYTE},     {"uint8", NC_UBYTE},   {"int16", NC_SHORT}, {"uint16", NC_USHORT},
      {"int32", NC_INT},     {"uint32", NC_UINT},   {"int64", NC_INT64}, {"uint64", NC_UINT64},
      {"float32", NC_FLOAT}, {"float64", NC_DOUBLE}};
  for (const auto& [name, values] : edge_values()) {
    const nc_type type = types.at(name.substr(0, name.find('_')));
    const bool needs_cdf5 = mode != NC_NETCDF4 && type > NC_DOUBLE;
    NetcdfExample{(needs_cdf5 ? "cdf5_type_" : "type_") + name,
                  "numbers at the edges of their type", needs_cdf5 ? NC_64BIT_DATA : mode}
        .dimension("/x", 4)
        .variable("/data", type, {"/x"}, values);
  }
  NetcdfExample{"type_char", "rows of characters, padded with zeros", mode}
      .dimension("/row", 2)
      .dimension("/letter", 4)
      .variable("/data", NC_CHAR, {"/row", "/letter"}, R"("r", "a", "i", "n", "u", "p", "", "")");
  NetcdfExample{"type_char_not_ascii", "characters of other bytes", mode}
      .dimension("/x", 4)
      .variable("/data", NC_CHAR, {"/x"},
                R"("a", {"bytes": "e9"}, {"bytes": "80"}, {"bytes": "ff"})");
}

void write_attributes(int mode) {
  const auto with = [&](const std::string& name, const std::string& about, nc_type type,
                        const List& values) {
    NetcdfExample{"attribute_" + name, about, mode}.plain().attribute("/data", "value", type,
                                                                      values);
  };
  with("integer", "one integer", NC_INT, "-42");
  with("floats", "several floats", NC_FLOAT, "-1.5, 0.10000000149011612");
  with("bytes", "signed bytes, which need padding", NC_BYTE, "-128, -1, 127");
  with("no_elements", "an attribute of length 0", NC_INT, "");
  with("text", "text", NC_CHAR, R"("metres")");
  with("text_empty", "text of length 0", NC_CHAR, R"("")");
  with("text_utf8", "text beyond ASCII", NC_CHAR, R"("°C")");
  with("text_not_utf8", "text in Latin-1", NC_CHAR, R"({"bytes": "b043"})");
  NetcdfExample{"attribute_global", "an attribute of the file", mode}.plain().attribute(
      "/", "title", NC_CHAR, R"("rain")");
}

void write_shapes(int mode) {
  const NetcdfExample empty{"file_empty", "nothing at all", mode};
  NetcdfExample{"shape_matrix", "the plainest variable", mode}.plain();
  NetcdfExample{"shape_scalar", "a variable without dimensions", mode}.variable("/data", NC_INT, {},
                                                                                "-7");
  NetcdfExample{"shape_odd_size", "three shorts, which a classic file pads", mode}
      .dimension("/x", 3)
      .variable("/data", NC_SHORT, {"/x"}, counting(3));
  NetcdfExample{"dimension_twice", "a square variable on one dimension", mode}
      .dimension("/x", 2)
      .variable("/data", NC_INT, {"/x", "/x"}, counting(4));
  NetcdfExample{"dimension_unused", "a dimension that no variable has", mode}.plain().dimension(
      "/spare", 5);
  NetcdfExample{"coordinate", "a variable named as its dimension", mode}.plain().variable(
      "/x", NC_DOUBLE, {"/x"}, counting(6, 0.5));
  NetcdfExample{"name_utf8", "names beyond ASCII", mode}
      .dimension("/côte", 2)
      .variable("/温度", NC_INT, {"/côte"}, counting(2));
  NetcdfExample{"fill_default", "never written, and so the type's own fill value", mode}
      .dimension("/x", 2)
      .unwritten("/data", NC_INT, {"/x"}, -2147483647);
  NetcdfExample{"fill_value", "partly written, with a _FillValue", mode}
      .dimension("/x", 4)
      .unwritten("/data", NC_DOUBLE, {"/x"}, -9.5)
      .attribute("/data", "_FillValue", NC_DOUBLE, "-9.5")
      .write("/data", {{1}, {2}}, "1.5, 2.5");
}

void write_records(int mode) {
  const auto with = [&](const std::string& name, const std::string& about,
                        const std::function<void(NetcdfExample&)>& add) {
    NetcdfExample example{"records_" + name, about, mode};
    add(example.dimension("/time", NC_UNLIMITED).dimension("/x", 3));
  };
  with("one_variable", "an unlimited dimension", [](NetcdfExample& file) {
    file.variable("/data", NC_INT, {"/time", "/x"}, counting(9));
  });
  with("one_variable_odd_size", "records of three shorts, which have no padding",
       [](NetcdfExample& file) {
         file.variable("/data", NC_SHORT, {"/time", "/x"}, counting(9));
       });
  with("two_variables", "two variables on an unlimited dimension", [](NetcdfExample& file) {
    file.variable("/data", NC_INT, {"/time", "/x"}, counting(9))
        .variable("/level", NC_DOUBLE, {"/time"}, counting(3, 0.5));
  });
  with("two_variables_odd_size", "two variables whose records a classic file pads",
       [](NetcdfExample& file) {
         file.variable("/data", NC_SHORT, {"/time", "/x"}, counting(9))
             .variable("/level", NC_INT, {"/time"}, counting(3));
       });
  with("none", "no record has been written", [](NetcdfExample& file) {
    file.unwritten("/data", NC_INT, {"/time", "/x"});
  });
  with("uneven", "one variable has fewer records than another", [](NetcdfExample& file) {
    file.variable("/long", NC_INT, {"/time"}, counting(4))
        .unwritten("/short", NC_INT, {"/time"}, -2147483647)
        .write("/short", {{0}, {2}}, "1, 2");
  });
}

}  // namespace

void write_netcdf_examples(int mode) {
  write_types(mode);
  write_attributes(mode);
  write_shapes(mode);
  write_records(mode);
  if (mode == NC_NETCDF4) return;
  NetcdfExample{"file_cdf2", "offsets of 64 bits", NC_64BIT_OFFSET}.plain();
  NetcdfExample{"file_cdf5", "offsets and sizes of 64 bits", NC_64BIT_DATA}.plain();
  NetcdfExample spacious{"file_header_room", "free room after the header", mode};
  spacious.dimension("/x", 3).unwritten("/data", NC_INT, {"/x"});
  must(nc__enddef(spacious.id(), 100, 4, 0, 4));
  spacious.write("/data", {{0}, {3}}, counting(3));
}

}  // namespace scifuzz::seeds
