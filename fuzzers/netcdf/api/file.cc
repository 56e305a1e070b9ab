#include "netcdf/api/file.h"

#include <netcdf.h>
#include <netcdf_mem.h>

#include <cstdlib>

#include "base/descriptor.h"
#include "protocol/status.h"

namespace scifuzz::netcdf {

void initialize() {
  [[maybe_unused]] static const int status = [] {
    setenv("NCRCENV_IGNORE", "1", 1);
    setenv("NC_TEST_AWS_DIR", "/nonexistent", 1);
    return nc_initialize();
  }();
}

std::string url_of_store(const std::string& path, const std::string& mode) {
  // The library takes no escape for them, and would refuse every store.
  if (path.find_first_of("#?%") != std::string::npos) {
    errno = EINVAL;
    throw_errno("a store needs a temporary folder (TMPDIR) without #, ? or % in its path");
  }
  return "file://" + path + "#mode=" + mode + ",zip";
}

bool is_fine(int status) {
  if (status == NC_NOERR || !wants_reasons()) return status == NC_NOERR;
  // "HDF error" says nothing by itself, and HDF5 has just given its reason.
  note_error(nc_strerror(status) + (status == NC_EHDFERR ? " (" + last_reason() + ')' : ""));
  return false;
}

Opened File::open_memory(Bytes image) {
  initialize();
  // The library takes writable memory, and reads from it until the file is closed.
  Buffer copy(image.begin(), image.end());
  int id = closed;
  const int status =
      copy.empty() ? NC_ENOTNC : nc_open_mem("input", NC_NOWRITE, copy.size(), copy.data(), &id);
  return is_fine(status) ? Opened{File{id, std::move(copy)}} : Opened{{}, status};
}

Opened File::open_path(const std::string& path, int mode) {
  initialize();
  int id = closed;
  const int status = nc_open(path.c_str(), mode, &id);
  return is_fine(status) ? Opened{File{id, {}}} : Opened{{}, status};
}

Opened File::create_in_memory() {
  // HDF5 tells such files apart by name, and would refuse one that it had failed to close.
  static unsigned long created = 0;
  const std::string name = "scifuzz-copy-" + std::to_string(created++);
  int id = closed;
  const int status = nc_create(name.c_str(), NC_NETCDF4 | NC_DISKLESS, &id);
  return is_fine(status) ? Opened{File{id, {}}} : Opened{{}, status};
}

File::~File() {
  if (id_ == closed) return;
  note_object("");
  nc_close(id_);
}

}  // namespace scifuzz::netcdf
