#pragma once

#include <hdf5.h>

#include <optional>
#include <string>
#include <vector>

#include "hdf5/codecs/codecs.h"

namespace scifuzz::hdf5 {

// A dataset's pipeline.
class Filters {
 public:
  // It gives the library our codecs, or with the prefix of an installed one its plugins.
  Filters(hid_t creation_properties, const std::string& prefix);

  [[nodiscard]] bool has_any() const { return !stages_.empty(); }

  // A mask has a bit for each filter that a chunk has skipped.
  [[nodiscard]] bool has_checksum(std::uint32_t mask) const;
  // Empty where our codecs do not come to the end, and the library is to be asked.
  [[nodiscard]] std::optional<std::uint64_t> unpacked_size(Bytes chunk, std::uint32_t mask,
                                                           std::uint64_t expected) const;

  std::vector<std::string> missing;  // by name

 private:
  struct Stage {
    H5Z_filter_t id;
    std::vector<unsigned> parameters;
    const Codec* codec;
  };
  [[nodiscard]] std::vector<const Stage*> applied(std::uint32_t mask) const;

  std::vector<Stage> stages_;
};

}  // namespace scifuzz::hdf5
