#pragma once

#include <map>

#include "survey/hdf5_superblock.h"

namespace scifuzz::hdf5 {

struct Survey {
  struct Object {
    bool has_signs = false;
    std::uint64_t chunk_bytes = 0;
    // The places in its fixed or extensible array that hold a chunk, unless they are over a
    // million.
    std::optional<std::vector<std::uint64_t>> chunk_places = {};
  };

  Signs signs = {};
  Start start = Start::sound;
  std::uint64_t size = 0;
  bool keeps_the_rules = false;
  bool has_damaged_heap = false;  // a global one, on which a library may never come to an end
  // All that links lead to. These addresses, and the signs' subjects, count from the superblock.
  std::map<std::uint64_t, Object> objects = {};
};

Survey survey(const Surveyed& surveyed);

}  // namespace scifuzz::hdf5
