#pragma once

#include "hdf5/inspect/printer.h"

namespace scifuzz::netcdf {

// Prints the lines between FILE and END.
std::unique_ptr<hdf5::Printer> make_view();

// netCDF-C's walk.
Outcome print_content(const std::string& path, hdf5::Printer& printer);

}  // namespace scifuzz::netcdf
