#pragma once

#include "hdf5/audit/references.h"

namespace scifuzz::hdf5 {

struct StoredDataset {
  hid_t id;
  hid_t creation_properties;
  const std::string& path;
  Opening::Surveyed surveyed;
};

// Reads all that a dataset stores in its own file, and nothing that it does not.
void audit_values(const StoredDataset& dataset, const std::string& prefix, References& references,
                  const Blame& blame);

}  // namespace scifuzz::hdf5
