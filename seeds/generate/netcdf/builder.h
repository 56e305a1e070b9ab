#pragma once

#include <netcdf.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace scifuzz::seeds {

// Throws on a library error.
void check(int status);

// Creates the file with `mode`, and closes it after `fill`.
void seed(const std::filesystem::path& path, int mode, const std::function<void(int)>& fill);

int dimension(int group, const std::string& name, std::size_t length);
int variable(int group, const std::string& name, nc_type type, const std::vector<int>& dimensions);

// Writes 0, 1, 2, ... to the corner of `shape`, leaving define mode first.
void write_counting(int group, int variable, const std::vector<std::size_t>& shape);

// What every kind of file can hold, as <folder>/<prefix>_<feature>.nc.
void write_classic_model_seeds(const std::filesystem::path& folder, const std::string& prefix,
                               int mode);
void write_enhanced_model_seeds(const std::filesystem::path& folder);
void write_stores(const std::filesystem::path& folder);
void write_limit_files(const std::filesystem::path& classic, const std::filesystem::path& enhanced);

}  // namespace scifuzz::seeds
