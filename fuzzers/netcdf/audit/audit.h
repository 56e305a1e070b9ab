#pragma once

#include "runtime/audit_report.h"
#include "runtime/tool.h"

namespace scifuzz::netcdf {

void audit_classic(const RunRequest& job, AuditReport& report);

// HDF5 reads it. If it is a sound netCDF-4 file, netCDF-C is then asked for its shapes.
void audit_hdf5(const RunRequest& job, AuditReport& report);

}  // namespace scifuzz::netcdf
