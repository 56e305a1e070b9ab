#pragma once

#include <hdf5.h>

#include <string>
#include <vector>

namespace scifuzz::hdf5 {

struct Filters {
  // With the prefix of an installed library, its plugins are loaded as they are needed.
  Filters(hid_t creation_properties, const std::string& prefix);

  bool has_any = false;
  bool has_checksum = false;
  std::vector<std::string> missing;  // by name
};

}  // namespace scifuzz::hdf5
