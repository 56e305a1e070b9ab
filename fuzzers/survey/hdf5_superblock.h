#pragma once

#include "survey/survey.h"

namespace scifuzz::hdf5 {

enum class Start {
  sound,
  mendable,  // the file is cut short or was left open
  unusable,
};

// Compares what the superblock says of the file with the file.
Start check_superblock(const Surveyed& surveyed, Signs& signs);

// Makes it say that the file is closed and has this size. Returns where it ends.
std::uint64_t mend_superblock(std::span<std::uint8_t> file);

}  // namespace scifuzz::hdf5
