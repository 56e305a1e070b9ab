#include "netcdf/exercise/two_handles.h"

#include "netcdf/walk/read_everything.h"

namespace scifuzz::netcdf {

Outcome read_through_two_handles(const std::string& path, ClosedFirst closed_first) {
  Opened older = File::open_path(path);
  read_all(older);
  Opened newer = File::open_path(path);
  read_all(newer);
  (closed_first == ClosedFirst::older ? older : newer).reset();
  read_all(File::open_path(path));
  return read_all(older ? older : newer);
}

}  // namespace scifuzz::netcdf
