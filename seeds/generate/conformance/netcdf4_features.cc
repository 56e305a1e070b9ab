#include "generate/conformance/netcdf_example.h"

namespace scifuzz::seeds {
namespace {

void write_storage() {
  const auto with = [](const std::string& name, const std::string& about,
                       const NetcdfExample::Setup& setup) {
    NetcdfExample{name, about}.plain(setup);
  };
  with("layout_chunked", "chunks that reach beyond the shape", [](int group, int id) {
    return nc_def_var_chunking(group, id, NC_CHUNKED, std::array<std::size_t, 2>{3, 4}.data());
  });
  with("layout_compact", "values in the object's header",
       [](int group, int id) { return nc_def_var_chunking(group, id, NC_COMPACT, nullptr); });
  with("filter_zlib", "shuffled and deflated",
       [](int group, int id) { return nc_def_var_deflate(group, id, 1, 1, 4); });
  with("filter_fletcher32", "a checksum on each chunk",
       [](int group, int id) { return nc_def_var_fletcher32(group, id, 1); });
  with("filter_fletcher32_zlib", "a checksum, which is then shuffled and deflated",
       [](int group, int id) {
         const int status = nc_def_var_fletcher32(group, id, 1);
         return status != NC_NOERR ? status : nc_def_var_deflate(group, id, 1, 1, 4);
       });
  with("filter_szip", "szip",
       [](int group, int id) { return nc_def_var_szip(group, id, NC_SZIP_NN, 4); });
  with("type_big_endian", "the other byte order",
       [](int group, int id) { return nc_def_var_endian(group, id, NC_ENDIAN_BIG); });
  NetcdfExample{"file_classic_model", "the classic data model", NC_NETCDF4 | NC_CLASSIC_MODEL}
      .plain();
}

void write_structure() {
  NetcdfExample{"group_nested", "groups within groups"}
      .group("/a")
      .group("/a/b")
      .dimension("/a/b/x", 3)
      .variable("/a/b/data", NC_INT, {"/a/b/x"}, counting(3))
      .attribute("/a", "count", NC_INT, "4");
  NetcdfExample{"group_outer_dimension", "a dimension of the parent"}
      .dimension("/x", 3)
      .group("/a")
      .variable("/a/data", NC_INT, {"/x"}, counting(3));
  NetcdfExample{"group_hidden_dimension", "a dimension named as one of the parent"}
      .dimension("/x", 3)
      .group("/a")
      .dimension("/a/x", 2)
      .variable("/a/data", NC_INT, {"/a/x"}, counting(2));
  NetcdfExample{"not_a_coordinate", "a variable named as a dimension that it lacks"}
      .plain()
      .variable("/x", NC_INT, {"/y"}, counting(4));
  NetcdfExample{"records_two_dimensions", "two unlimited dimensions"}
      .dimension("/a", NC_UNLIMITED)
      .dimension("/b", NC_UNLIMITED)
      .unwritten("/data", NC_INT, {"/a", "/b"}, 0,
                 [](int group, int id) {
                   return nc_def_var_chunking(group, id, NC_CHUNKED,
                                              std::array<std::size_t, 2>{2, 2}.data());
                 })
      .write("/data", {{0, 0}, {2, 3}}, counting(6));
  NetcdfExample many{"variable_many", "links in a fractal heap"};
  for (int index = 0; index < 12; ++index)
    many.variable("/item" + std::to_string(index), NC_INT, {}, List{std::vector<Json>{index}});
  NetcdfExample dense{"attribute_many", "attributes in a fractal heap"};
  for (int index = 0; index < 12; ++index)
    dense.attribute("/", "item" + std::to_string(index), NC_INT, List{std::vector<Json>{index}});
}

void of_type(const std::string& name, const std::string& about, const List& values,
             const std::function<void(int, nc_type&)>& define) {
  NetcdfExample example{"type_" + name, about};
  nc_type type = NC_STRING;
  define(example.id(), type);
  example.dimension("/x", values.size()).variable("/data", type, {"/x"}, values);
}

void define_pair(int file, nc_type& type) {
  must(nc_def_compound(file, 16, "pair", &type));
  must(nc_insert_compound(file, type, "id", 0, NC_SHORT));
  must(nc_insert_compound(file, type, "depth", 8, NC_DOUBLE));
}

void write_types() {
  of_type("string", "strings", R"("rain", "", "a whole")", [](int, nc_type&) {});
  of_type("string_utf8", "strings beyond ASCII", R"("température", "温度", "🌊")",
          [](int, nc_type&) {});
  NetcdfExample{"attribute_strings", "several strings"}.attribute("/", "value", NC_STRING,
                                                                  R"("north", "east")");
  of_type("enum", "an enumeration", "42, -1", [](int file, nc_type& type) {
    must(nc_def_enum(file, NC_BYTE, "level", &type));
    for (const std::int8_t value : std::array<std::int8_t, 2>{-1, 42})
      must(nc_insert_enum(file, type, value < 0 ? "LOW" : "HIGH", &value));
  });
  of_type("opaque", "opaque bytes", R"({"bytes": "00ff10"}, {"bytes": "610000"})",
          [](int file, nc_type& type) { must(nc_def_opaque(file, 3, "blob", &type)); });
  of_type("sequence", "sequences of variable length", "[1, -2, 3], [], [4]",
          [](int file, nc_type& type) { must(nc_def_vlen(file, "ragged", NC_INT, &type)); });
  of_type("compound", "a compound",
          R"({"fields": {"id": -3, "depth": 2.5}}, {"fields": {"id": 300, "depth": -0.125}})",
          define_pair);
  of_type("compound_nested", "a compound within another",
          R"({"fields": {"flag": 200, "place": {"fields": {"id": 7, "depth": 1.5}}}})",
          [](int file, nc_type& type) {
            nc_type pair = NC_NAT;
            define_pair(file, pair);
            must(nc_def_compound(file, 24, "outer", &type));
            must(nc_insert_compound(file, type, "flag", 0, NC_UBYTE));
            must(nc_insert_compound(file, type, "place", 8, pair));
          });
  of_type("compound_with_array", "a compound with an array", R"({"fields": {"xyz": [1, -2, 3]}})",
          [](int file, nc_type& type) {
            const int length = 3;
            must(nc_def_compound(file, 12, "place", &type));
            must(nc_insert_array_compound(file, type, "xyz", 0, NC_INT, 1, &length));
          });
}

}  // namespace

void write_netcdf4_examples() {
  write_storage();
  write_structure();
  write_types();
}

}  // namespace scifuzz::seeds
