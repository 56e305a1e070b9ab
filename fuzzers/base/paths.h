#pragma once

#include <algorithm>
#include <filesystem>

namespace scifuzz {

// Both must be canonical. A folder lies within itself.
inline bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

}  // namespace scifuzz
