// The classic data model, which all five kinds of file can hold.
#include <array>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

void attributes(int file, nc_type last_type) {
  const std::array values{1, 2, 3};
  for (nc_type type = NC_BYTE; type <= last_type; ++type) {
    const std::string name = "a" + std::to_string(type);
    check(type == NC_CHAR
              ? nc_put_att_text(file, NC_GLOBAL, name.c_str(), 5, "title")
              : nc_put_att_int(file, NC_GLOBAL, name.c_str(), type, values.size(), values.data()));
  }
  check(nc_put_att_text(file, NC_GLOBAL, "empty", 0, ""));
}

void numbers(int file, nc_type last_type) {
  const int x = dimension(file, "x", 3);
  std::vector<int> variables;
  for (nc_type type = NC_BYTE; type <= last_type; ++type) {
    if (type != NC_CHAR) variables.push_back(variable(file, "v" + std::to_string(type), type, {x}));
  }
  for (const int id : variables) write_counting(file, id, {3});
}

// All bits set: -1, the largest unsigned value, or NaN.
void extremes(int file, nc_type last_type) {
  const long long all_bits = -1;
  for (nc_type type = NC_BYTE; type <= last_type; ++type) {
    const int id = variable(file, "v" + std::to_string(type), type, {});
    check(nc_enddef(file));
    check(nc_put_var(file, id, &all_bits));
    check(nc_redef(file));
  }
}

void text(int file) {
  const int id =
      variable(file, "größe", NC_CHAR, {dimension(file, "n", 2), dimension(file, "länge", 3)});
  check(nc_enddef(file));
  check(nc_put_var_text(file, id, "onetwo"));
}

void records(int file) {
  const int time = dimension(file, "time", NC_UNLIMITED);
  const int coordinate = variable(file, "time", NC_DOUBLE, {time});
  const int data = variable(file, "v", NC_SHORT, {time, dimension(file, "x", 3)});
  write_counting(file, coordinate, {3});
  write_counting(file, data, {3, 3});
}

// By the CF conventions, which ncdump reads to print dates.
void time_axis(int file) {
  const auto describe = [&](int id, const char* name, const std::string& text) {
    check(nc_put_att_text(file, id, name, text.size(), text.data()));
  };
  const int time = dimension(file, "time", 2);
  const int coordinate = variable(file, "time", NC_DOUBLE, {time});
  const int bounds = variable(file, "bounds", NC_FLOAT, {time, dimension(file, "ends", 2)});
  describe(coordinate, "units", "days since 1970-01-01 12:00:00");
  describe(coordinate, "calendar", "noleap");
  describe(coordinate, "bounds", "bounds");
  const std::array range{0, 10};
  check(nc_put_att_int(file, coordinate, "actual_range", NC_INT, range.size(), range.data()));
  write_counting(file, coordinate, {2});
  write_counting(file, bounds, {2, 2});
}

// The only record variable is stored without padding.
void single_record_variable(int file) {
  write_counting(file, variable(file, "v", NC_BYTE, {dimension(file, "time", NC_UNLIMITED)}), {5});
}

void fill_value(int file) {
  const int id = variable(file, "v", NC_FLOAT, {dimension(file, "x", 4)});
  const float fill = -9.5F;
  check(nc_def_var_fill(file, id, NC_FILL, &fill));
  check(nc_put_att_text(file, id, "units", 1, "K"));
  write_counting(file, id, {2});
}

void many_dimensions(int file) {
  const int x = dimension(file, "x", 2);
  const int y = dimension(file, "y", 1);
  write_counting(file, variable(file, "v", NC_BYTE, {x, y, x, y, x}), {2, 1, 2, 1, 2});
}

// nc_open_mem refuses many smaller classic files.
void header_padding(int file) {
  const int id = variable(file, "v", NC_INT, {dimension(file, "x", 4)});
  check(nc__enddef(file, 8192, 4, 0, 4));
  write_counting(file, id, {4});
}

}  // namespace

void write_classic_model_seeds(const std::filesystem::path& folder, const std::string& prefix,
                               int mode) {
  const auto add = [&](const std::string& feature, const std::function<void(int)>& fill) {
    seed(folder / (prefix + "_" + feature + ".nc"), mode, fill);
  };
  const nc_type last_type = mode == NC_64BIT_DATA ? NC_UINT64 : NC_DOUBLE;
  add("empty", [](int) {});
  add("attributes", [&](int file) { attributes(file, last_type); });
  add("numbers", [&](int file) { numbers(file, last_type); });
  add("scalar", [](int file) { write_counting(file, variable(file, "v", NC_INT, {}), {}); });
  if (mode == NC_64BIT_DATA) add("extremes", [&](int file) { extremes(file, last_type); });
  add("text", text);
  add("records", records);
  if (mode == 0 || (mode & NC_NETCDF4) != 0) add("time_axis", time_axis);
  add("single_record_variable", single_record_variable);
  add("fill_value", fill_value);
  add("many_dimensions", many_dimensions);
  if ((mode & NC_NETCDF4) == 0) add("header_padding", header_padding);
}

}  // namespace scifuzz::seeds
