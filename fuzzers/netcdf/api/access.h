// netCDF-C has a function for each way of access and each type in memory. These choose among them.
#pragma once

#include <netcdf.h>

#include "oracle/request.h"
#include "oracle/transcript.h"

namespace scifuzz::netcdf {

using Id = values::Term<int>;
using Memory = values::Term<values::AnyPointer>;

// For numbers, characters and strings.
Id atomic_type(values::Element type);
std::optional<values::Element> number_type(nc_type type);

// Each sets `status` in the transcript, and returns it.
int get_values(const Id& group, const Id& variable, const values::Request& request,
               const Memory& memory);
int put_values(const Id& group, const Id& variable, const values::Request& request,
               const Memory& memory);
int get_attribute(const Id& group, const Id& variable, const std::string& name,
                  std::optional<values::Element> as, const Memory& memory);
int put_attribute(const Id& group, const Id& variable, const std::string& name, const Id& type,
                  std::uint64_t length, std::optional<values::Element> as, const Memory& memory);

// Such as "nc_get_vars as float64 (start 0,2; count 3,1; stride 2,1)".
std::string describe_read(const values::Request& request);

}  // namespace scifuzz::netcdf
