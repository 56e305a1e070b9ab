#pragma once

// The calls that describe an object without reading its values. Each returns whether all of them
// succeeded; none stops at a failure, since a reader would not either.

#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {

bool query_group(const Group& group);
bool query_user_type(int group, nc_type type);
bool query_storage(int group, const Variable& variable);

}  // namespace scifuzz::netcdf
