#pragma once

#include <string>
#include <vector>

#include "netcdf/api/file.h"

namespace scifuzz::netcdf {

// How long a classic file must be. From disk, the library reads what one lacks as zeros, and
// reports no error.
class ClassicExtent {
 public:
  // For any other kind of file, nothing is needed.
  ClassicExtent(const std::string& path, const File& file);

  [[nodiscard]] std::uint64_t needed_for(int variable) const;
  [[nodiscard]] std::uint64_t needed() const;

 private:
  std::vector<std::uint64_t> ends_;  // by variable
};

}  // namespace scifuzz::netcdf
