#pragma once

#include <string>

namespace scifuzz::netcdf {

// Opens a small file for writing, as a program does that appends to it: adds, renames and deletes
// attributes, writes a value to the end of the first variables, and defines one like them. A valid
// file may refuse any of this. Returns how many values were written.
std::size_t edit_file(const std::string& path);

}  // namespace scifuzz::netcdf
