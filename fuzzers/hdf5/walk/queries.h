#pragma once

// The calls that describe an object without reading its values. Each returns whether all of them
// succeeded; none stops at a failure, since a reader would not either.

#include <hdf5.h>

#include "hdf5/api/space.h"

namespace scifuzz::hdf5 {

bool query_file(hid_t file);
bool query_object(hid_t object);
bool query_group(hid_t group);
bool query_type(hid_t type);
bool query_attribute(hid_t attribute);
bool query_storage(hid_t dataset, hid_t creation_properties, const Space& space);
bool query_dimension_scales(hid_t dataset, const Space& space);

}  // namespace scifuzz::hdf5
