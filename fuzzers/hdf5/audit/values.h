#pragma once

#include <hdf5.h>

#include "hdf5/audit/opening.h"

namespace scifuzz::hdf5 {

// Reads all that a dataset stores in its own file, and nothing that it does
// not.
void audit_values(hid_t dataset, hid_t creation_properties, const std::string& path,
                  const std::string& prefix, const Opening& opening, const Blame& blame);

}  // namespace scifuzz::hdf5
