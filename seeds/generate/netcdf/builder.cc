#include "builder.h"

#include <numeric>
#include <stdexcept>

#include "base/bytes.h"

namespace scifuzz::seeds {

void check(int status) {
  if (status != NC_NOERR) throw std::runtime_error(nc_strerror(status));
}

void seed(const std::filesystem::path& path, int mode, const std::function<void(int)>& fill) try {
  std::filesystem::create_directories(path.parent_path());
  int file = 0;
  check(nc_create(path.c_str(), mode | NC_CLOBBER, &file));
  fill(file);
  check(nc_close(file));
} catch (const std::exception& error) {
  throw std::runtime_error(path.string() + ": " + error.what());
}

int dimension(int group, const std::string& name, std::size_t length) {
  int id = 0;
  check(nc_def_dim(group, name.c_str(), length, &id));
  return id;
}

int variable(int group, const std::string& name, nc_type type, const std::vector<int>& dimensions) {
  int id = 0;
  check(nc_def_var(group, name.c_str(), type, static_cast<int>(dimensions.size()),
                   dimensions.data(), &id));
  return id;
}

void write_counting(int group, int variable, const std::vector<std::size_t>& shape) {
  if (const int status = nc_enddef(group); status != NC_ENOTINDEFINE) check(status);
  std::vector<int> values(element_count(shape));
  std::iota(values.begin(), values.end(), 0);
  const std::vector<std::size_t> start(shape.size());
  check(nc_put_vara_int(group, variable, start.data(), shape.data(), values.data()));
}

}  // namespace scifuzz::seeds
