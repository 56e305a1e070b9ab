#pragma once

// Shorthand for writing seeds. Every library error ends the program, so no call needs a check.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "hdf5/api/handle.h"

namespace scifuzz::seeds {

using hdf5::Handle;
using Shape = std::vector<hsize_t>;
using Step = std::function<void(hid_t)>;

enum class Format { earliest, v18, latest };

struct FileOptions {
  Format format = Format::earliest;
  Step creation = [](hid_t) {};
  Step access = [](hid_t) {};
};

// Makes that the working directory, and every library error fatal.
void write_into(const std::filesystem::path& folder);

// Writes <name>.h5 in the working directory.
void seed(const std::string& name, const FileOptions& options, const Step& fill);

// Writes <name>_old.h5 and <name>_new.h5, in the earliest and the latest format.
void seed_in_both_formats(const std::string& name, const Step& fill);

// Without timestamps, so that the same library writes the same bytes.
Handle properties(hid_t property_class);

Handle space(const Shape& shape, const Shape& max_shape = {});
Handle chunked(const Shape& chunk);
Handle group(hid_t parent, const std::string& name, const Handle& creation = {});
Handle empty_dataset(hid_t parent, const std::string& name, hid_t type, const Handle& extent,
                     const Handle& creation = {});

// A dataset that holds 0, 1, 2, ... converted to `type`.
Handle counting_dataset(hid_t parent, const std::string& name, hid_t type, const Handle& extent,
                        const Handle& creation = {});

// `values` are in the layout of `type`.
void attribute(hid_t owner, const std::string& name, hid_t type, const Handle& extent,
               const void* values);
void dataset_and_attribute(hid_t parent, const std::string& name, hid_t type, hsize_t length,
                           const void* values);

// In place of the first chunk of a dataset of bytes, with a mask that skips every filter.
void write_unfiltered_chunk(hid_t dataset, const std::vector<unsigned char>& values);

void number_attributes(hid_t owner, int count);
void select_block(const Handle& extent, const Shape& start, const Shape& count);

void write_file_seeds();
void write_group_seeds();
void write_storage_seeds();
void write_type_seeds();
void write_reference_seeds();
void write_legacy_seeds();
void write_high_level_seeds();
void write_pair_seeds();
void write_limit_files();

}  // namespace scifuzz::seeds
