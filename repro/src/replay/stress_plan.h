#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "exec/working_copy.h"
#include "mutate/variants.h"

namespace scifuzz::repro {

// Derives a file's variants one at a time. No two are equal, and none equals the file.
class StressPlan {
 public:
  struct Step {
    Variant variant;
    Changes changes;
  };

  explicit StressPlan(const Variants& variants);

  std::optional<Step> next();
  // How many of the variants it has come past.
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  Changes changes_of(const Variant& variant);
  void repair_around(const Range& changed, std::vector<Range>& touched);

  const Variants& variants_;
  std::size_t position_ = 0;
  std::unordered_set<std::size_t> seen_;
  Buffer draft_;  // the file, which a variant is made in and taken out of again
  // By the block of the file that they cover, or lie in.
  std::multimap<std::uint64_t, const Checksum*> checksums_;
};

// Such as "dimension: length at 24 = 0".
std::string describe(const Variant& variant);

}  // namespace scifuzz::repro
