// The seeds of the nczarr target.
#include <algorithm>
#include <fstream>

#include "builder.h"
#include "formats/nczarr/archive.h"
#include "generate/output.h"

namespace scifuzz::seeds {
namespace {

namespace fs = std::filesystem;
using Members = std::vector<nczarr::Member>;

// The library's own archive has times, and entries for its folders.
void store(const fs::path& folder, const std::string& name, const std::string& mode,
           const std::function<void(int)>& fill) {
  const fs::path path = fs::absolute(folder / (name + ".zip"));
  fs::create_directories(folder);
  int file = 0;
  check(
      nc_create(("file://" + path.string() + "#mode=" + mode + ",zip").c_str(), NC_NETCDF4, &file));
  fill(file);
  check(nc_close(file));
  std::ifstream written{path, std::ios::binary};
  Members members = nczarr::members_of(Buffer(std::istreambuf_iterator{written}, {}));
  std::erase_if(members, [](const nczarr::Member& member) { return member.name.ends_with('/'); });
  for (nczarr::Member& member : members) member.name.replace(0, name.size(), "s");
  write_seed(path, nczarr::archive_of(members));
}

int chunked(int group, const std::string& name, nc_type type) {
  const int id = variable(group, name, type,
                          {dimension(group, name + "_y", 2), dimension(group, name + "_x", 3)});
  check(nc_def_var_chunking(group, id, NC_CHUNKED, std::array<std::size_t, 2>{2, 2}.data()));
  return id;
}

void with_fill_values(int file) {
  const int id = chunked(file, "v", NC_FLOAT);
  const float fill = -9.5;
  check(nc_def_var_fill(file, id, NC_FILL, &fill));
  write_counting(file, id, {1, 2});
}

void with_groups(int file) {
  const int outer = dimension(file, "x", 2);
  int group = 0;
  check(nc_def_grp(file, "g", &group));
  check(nc_def_grp(group, "h", &group));
  write_counting(group, variable(group, "v", NC_INT, {outer, dimension(group, "y", 2)}), {2, 2});
}

void with_attributes(int file) {
  const int id = variable(file, "v", NC_DOUBLE, {dimension(file, "n", 2)});
  const std::array numbers{1.0, 2.0};
  for (const nc_type type : {NC_BYTE, NC_USHORT, NC_INT64, NC_FLOAT})
    check(
        nc_put_att_double(file, id, ('a' + std::to_string(type)).c_str(), type, 2, numbers.data()));
  const std::string json = R"({"a": [1, "\u00e9"]})";
  check(nc_put_att_text(file, NC_GLOBAL, "json", json.size(), json.data()));
  check(nc_put_att_string(file, NC_GLOBAL, "strings", 2, std::array{"one", "two"}.data()));
  check(nc_put_var_double(file, id, numbers.data()));
}

void with_text(int file) {
  const int records = dimension(file, "n", NC_UNLIMITED);
  for (const nc_type type : {NC_CHAR, NC_STRING}) {
    const int id = variable(file, type == NC_CHAR ? "letters" : "words", type, {records});
    check(nc_def_var_chunking(file, id, NC_CHUNKED, std::array<std::size_t, 1>{2}.data()));
    const int longest = 8;
    if (type == NC_STRING)
      check(nc_put_att_int(file, id, "_nczarr_maxstrlen", NC_INT, 1, &longest));
  }
}

void with_records(int file) {
  const int id = variable(file, "v", NC_SHORT, {dimension(file, "time", NC_UNLIMITED)});
  check(nc_def_var_chunking(file, id, NC_CHUNKED, std::array<std::size_t, 1>{2}.data()));
  check(nc_def_var_endian(file, id, NC_ENDIAN_BIG));
  write_counting(file, id, {3});
}

void with_filters(int file) {
  const int id = chunked(file, "v", NC_INT);
  check(nc_def_var_fletcher32(file, id, 1));
  check(nc_def_var_deflate(file, id, 1, 1, 1));
  write_counting(file, id, {2, 3});
}

// As other programs write them.
void write_foreign(const fs::path& path, const std::string& array, const std::string& chunk) {
  const std::string start =
      R"({"zarr_format": 2, "order": "C", "compressor": null, "filters": null, )";
  write_seed(
      path,
      nczarr::archive_of(
          {{"s/.zgroup", R"({"zarr_format": 2})"},
           {"s/v/.zarray", start + array + '}'},
           {"s/v/.zattrs", R"({"_ARRAY_DIMENSIONS": ["y", "x"], "on": true, "range": [0, 1.5]})"},
           {"s/v/" + chunk, "abcdefgh"}}));
}

}  // namespace

void write_stores(const fs::path& folder) {
  constexpr std::pair<const char*, nc_type> types[]{
      {"byte", NC_BYTE},   {"ubyte", NC_UBYTE},  {"short", NC_SHORT}, {"ushort", NC_USHORT},
      {"int", NC_INT},     {"uint", NC_UINT},    {"int64", NC_INT64}, {"uint64", NC_UINT64},
      {"float", NC_FLOAT}, {"double", NC_DOUBLE}};
  for (const auto& type : types) {
    store(folder, std::string("type_") + type.first, type.second % 2 == 0 ? "nczarr" : "zarr",
          [&](int file) {
            write_counting(file, chunked(file, "v", type.second), {2, 3});
          });
  }
  for (const std::string mode : {"nczarr", "zarr"}) {
    store(folder, mode + "_fill_value", mode, with_fill_values);
    store(folder, mode + "_groups", mode, with_groups);
    store(folder, mode + "_attributes", mode, with_attributes);
    store(folder, mode + "_text", mode, with_text);
    store(folder, mode + "_filters", mode, with_filters);
  }
  store(folder, "nczarr_records", "nczarr", with_records);
  store(folder, "zarr_unnamed_dimensions", "zarr,noxarray", with_fill_values);
  write_foreign(
      folder / "zarr_nested_chunks.zip",
      R"("shape": [2, 2], "chunks": [1, 2], "dtype": ">f4", "fill_value": "NaN", "dimension_separator": "/")",
      "0/0");
  write_foreign(folder / "zarr_no_fill_value.zip",
                R"("shape": [2, 4], "chunks": [2, 4], "dtype": "|u1", "fill_value": null)", "0.0");
}

}  // namespace scifuzz::seeds
