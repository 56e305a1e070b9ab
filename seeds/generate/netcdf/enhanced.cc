// What netCDF-4 adds: groups, user types, strings, and choices of storage.
#include <array>
#include <cstddef>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

// A variable of three elements with two written, and an attribute.
void use_type(int group, nc_type type, const void* two_values, bool with_fill = false) {
  const int id = variable(group, "v", type, {dimension(group, "x", 3)});
  if (with_fill) check(nc_def_var_fill(group, id, NC_FILL, two_values));
  check(nc_put_att(group, id, "a", type, 2, two_values));
  const std::size_t start = 0;
  const std::size_t count = 2;
  check(nc_put_vara(group, id, &start, &count, two_values));
}

void strings(int file, bool with_fill) {
  const std::array<const char*, 2> words{"größe", ""};
  use_type(file, NC_STRING, words.data(), with_fill);
}

nc_type define_enum(int file) {
  nc_type type = NC_NAT;
  check(nc_def_enum(file, NC_SHORT, "state", &type));
  const std::array<short, 2> values{0, 1};
  check(nc_insert_enum(file, type, "off", values.data()));
  check(nc_insert_enum(file, type, "on", &values[1]));
  return type;
}

nc_type define_sequence(int file) {
  nc_type type = NC_NAT;
  check(nc_def_vlen(file, "list", NC_INT, &type));
  return type;
}

void opaque(int file) {
  nc_type type = NC_NAT;
  check(nc_def_opaque(file, 3, "blob", &type));
  use_type(file, type, "abcdef");
}

void sequence(int file) {
  std::array numbers{1, 2, 3};
  const std::array<nc_vlen_t, 2> lists{{{3, numbers.data()}, {1, numbers.data()}}};
  use_type(file, define_sequence(file), lists.data());
}

void compound(int file) {
  struct Record {
    int id;
    std::array<float, 3> position;
  };
  nc_type type = NC_NAT;
  const int length = 3;
  check(nc_def_compound(file, sizeof(Record), "record", &type));
  check(nc_insert_compound(file, type, "id", offsetof(Record, id), NC_INT));
  check(nc_insert_array_compound(file, type, "position", offsetof(Record, position), NC_FLOAT, 1,
                                 &length));
  const std::array<Record, 2> records{{{1, {1, 2, 3}}, {2, {4, 5, 6}}}};
  use_type(file, type, records.data(), true);
}

void nested_compound(int file) {
  struct Record {
    const char* name;
    nc_vlen_t list;
    short state;
  };
  const nc_type list = define_sequence(file);
  const nc_type state = define_enum(file);
  nc_type type = NC_NAT;
  check(nc_def_compound(file, sizeof(Record), "record", &type));
  check(nc_insert_compound(file, type, "name", offsetof(Record, name), NC_STRING));
  check(nc_insert_compound(file, type, "list", offsetof(Record, list), list));
  check(nc_insert_compound(file, type, "state", offsetof(Record, state), state));
  int number = 5;
  const std::array<Record, 2> records{{{"one", {1, &number}, 0}, {"two", {1, &number}, 1}}};
  use_type(file, type, records.data());
}

void groups(int file) {
  const int x = dimension(file, "x", 2);
  const nc_type state = define_enum(file);
  int outer = 0;
  int inner = 0;
  check(nc_def_grp(file, "outer", &outer));
  check(nc_def_grp(outer, "inner", &inner));
  variable(outer, "inherited_type", state, {x});
  write_counting(inner, variable(inner, "v", NC_UINT, {x, dimension(outer, "y", 2)}), {2, 2});
}

void two_unlimited(int file) {
  const int rows = dimension(file, "rows", NC_UNLIMITED);
  const int columns = dimension(file, "columns", NC_UNLIMITED);
  const int id = variable(file, "v", NC_UINT64, {rows, columns});
  const std::array<std::size_t, 2> chunk{2, 2};
  check(nc_def_var_chunking(file, id, NC_CHUNKED, chunk.data()));
  write_counting(file, id, {2, 3});
}

// Variables that share a dimension's name without being its plain coordinate.
void odd_coordinates(int file) {
  const int x = dimension(file, "x", 2);
  const int y = dimension(file, "y", 2);
  write_counting(file, variable(file, "x", NC_USHORT, {x, y}), {2, 2});
  write_counting(file, variable(file, "y", NC_INT64, {x}), {2});
}

void dense_attributes(int file) {
  for (int number = 0; number < 10; ++number) {
    const std::string name = "a" + std::to_string(number);
    check(nc_put_att_int(file, NC_GLOBAL, name.c_str(), NC_UBYTE, 1, &number));
  }
}

}  // namespace

void write_enhanced_model_seeds(const std::filesystem::path& folder) {
  const auto add = [&](const std::string& feature, const std::function<void(int)>& fill) {
    seed(folder / (feature + ".nc"), NC_NETCDF4, fill);
  };
  add("groups", groups);
  add("two_unlimited", two_unlimited);
  add("odd_coordinates", odd_coordinates);
  add("dense_attributes", dense_attributes);
  add("type_string", [](int file) { strings(file, false); });
  add("type_string_fill", [](int file) { strings(file, true); });
  add("type_enum", [](int file) { use_type(file, define_enum(file), "\0\0\1", true); });
  add("type_opaque", opaque);
  add("type_sequence", sequence);
  add("type_compound", compound);
  add("type_compound_nested", nested_compound);

  const auto add_storage = [&](const std::string& feature, int (*choose)(int, int)) {
    add("storage_" + feature, [&](int file) {
      const int id = variable(file, "v", NC_DOUBLE, {dimension(file, "x", 32)});
      check(choose(file, id));
      write_counting(file, id, {32});
    });
  };
  add_storage("compact",
              [](int file, int id) { return nc_def_var_chunking(file, id, NC_COMPACT, nullptr); });
  add_storage("deflate", [](int file, int id) { return nc_def_var_deflate(file, id, 1, 1, 6); });
  add_storage("szip", [](int file, int id) { return nc_def_var_szip(file, id, NC_SZIP_NN, 8); });
  add_storage("fletcher32", [](int file, int id) { return nc_def_var_fletcher32(file, id, 1); });
  add_storage("big_endian",
              [](int file, int id) { return nc_def_var_endian(file, id, NC_ENDIAN_BIG); });
  add_storage("no_fill",
              [](int file, int id) { return nc_def_var_fill(file, id, NC_NOFILL, nullptr); });
  add("storage_quantized", [](int file) {
    const int id = variable(file, "v", NC_FLOAT, {dimension(file, "time", NC_UNLIMITED)});
    check(nc_def_var_quantize(file, id, NC_QUANTIZE_BITGROOM, 3));
  });
}

}  // namespace scifuzz::seeds
