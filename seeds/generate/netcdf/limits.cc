// Valid files that go as far as netCDF allows, or further than most do.
#include <numeric>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

void long_names(int file, std::size_t length) {
  const int axis = dimension(file, std::string(length, 'd'), 2);
  const int id = variable(file, std::string(length, 'v'), NC_INT, {axis});
  check(nc_put_att_text(file, id, std::string(length, 'a').c_str(), 1, "K"));
  write_counting(file, id, {2});
}

void highest_rank(int file, std::size_t rank) {
  std::vector<int> axes(rank, dimension(file, "one", 1));
  axes.back() = dimension(file, "x", 2);
  std::vector<std::size_t> shape(rank, 1);
  shape.back() = 2;
  write_counting(file, variable(file, "v", NC_SHORT, axes), shape);
}

// More than the limit of older versions on dimensions.
void long_lists(int file, int entries) {
  for (int number = 0; number < entries; ++number) {
    const std::string name = "n" + std::to_string(number);
    dimension(file, name, 1);
    if (number % 4 != 0) continue;
    variable(file, "v" + name, NC_BYTE, {});
    check(nc_put_att_int(file, NC_GLOBAL, name.c_str(), NC_INT, 1, &number));
  }
}

void large_sizes(int file, std::size_t longest_dimension) {
  dimension(file, "longest", longest_dimension);
  std::vector<int> values(70'000);
  std::iota(values.begin(), values.end(), 0);
  for (int& value : values) value %= 100;
  check(nc_put_att_int(file, NC_GLOBAL, "long", NC_BYTE, values.size(), values.data()));
  check(nc_put_att_int(file, NC_GLOBAL, "empty", NC_INT, 0, values.data()));
}

void fill_values(int file, nc_type last_type) {
  const long long zero = 0;
  for (nc_type type = NC_BYTE; type <= last_type; ++type) {
    check(nc_def_var_fill(file, variable(file, "v" + std::to_string(type), type, {}), NC_FILL,
                          &zero));
  }
}

}  // namespace

void write_limit_files(const std::filesystem::path& classic,
                       const std::filesystem::path& enhanced) {
  seed(classic / "cdf1_names.nc", 0, [](int file) { long_names(file, NC_MAX_NAME); });
  seed(classic / "cdf5_names.nc", NC_64BIT_DATA, [](int file) { long_names(file, NC_MAX_NAME); });
  seed(classic / "cdf1_rank.nc", 0, [](int file) { highest_rank(file, NC_MAX_VAR_DIMS); });
  seed(classic / "cdf2_lists.nc", NC_64BIT_OFFSET, [](int file) { long_lists(file, 1100); });
  seed(classic / "cdf2_sizes.nc", NC_64BIT_OFFSET, [](int file) { large_sizes(file, 0xfffffffc); });
  seed(classic / "cdf5_fill_values.nc", NC_64BIT_DATA,
       [](int file) { fill_values(file, NC_UINT64); });
  // A name of NC_MAX_NAME bytes meets a known fault there.
  seed(enhanced / "names.nc", NC_NETCDF4, [](int file) { long_names(file, NC_MAX_NAME - 1); });
  seed(enhanced / "rank.nc", NC_NETCDF4, [](int file) { highest_rank(file, 32); });
  seed(enhanced / "lists.nc", NC_NETCDF4, [](int file) { long_lists(file, 70); });
  seed(enhanced / "sizes.nc", NC_NETCDF4,
       [](int file) { large_sizes(file, std::size_t{1} << 40); });
  seed(enhanced / "fill_values.nc", NC_NETCDF4, [](int file) { fill_values(file, NC_UINT64); });
}

}  // namespace scifuzz::seeds
