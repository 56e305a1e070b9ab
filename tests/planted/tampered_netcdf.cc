// Linked into a round trip with --wrap, it plants in netCDF-C the fault that TAMPER names.
#include <netcdf.h>

#include <cstdlib>
#include <string_view>

namespace {

bool is_planted(std::string_view fault) {
  const char* chosen = std::getenv("TAMPER");
  return chosen != nullptr && fault == chosen;
}

}  // namespace

extern "C" {

int __real_nc_enddef(int file);
int __real_nc_get_vara(int group, int variable, const size_t* start, const size_t* count,
                       void* values);

int __wrap_nc_enddef(int file) {
  if (is_planted("fill")) nc_set_fill(file, NC_NOFILL, nullptr);
  return __real_nc_enddef(file);
}

int __wrap_nc_get_vara(int group, int variable, const size_t* start, const size_t* count,
                       void* values) {
  const int status = __real_nc_get_vara(group, variable, start, count, values);
  return status == NC_NOERR && is_planted("range") ? NC_ERANGE : status;
}
}
