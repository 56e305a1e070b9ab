// The other files that a file names.
#pragma once

#include <filesystem>
#include <optional>

#include "hdf5/api/handle.h"
#include "hdf5/audit/blame.h"

namespace scifuzz::hdf5 {

// Where HDF5 would find it from this object's file. Otherwise it reports that `path` lacks it.
std::optional<std::filesystem::path> require_file(hid_t object, const std::string& name,
                                                  const std::string& path, const Blame& blame);

// Reports why an external link leads nowhere.
void blame_link(hid_t file, const std::string& path, const Blame& blame);

// HDF5 would read zeros for what one lacks.
void audit_external_files(hid_t dataset, hid_t creation_properties, const std::string& path,
                          const Blame& blame);

// Visits each dataset that a virtual one takes values from, with the words for it. It reports those
// that are missing or too small, for which HDF5 would give the fill value.
void for_each_source(hid_t dataset, hid_t creation_properties, const std::string& path,
                     const Blame& blame,
                     const std::function<void(hid_t, const std::string&)>& visit);

}  // namespace scifuzz::hdf5
