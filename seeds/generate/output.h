#pragma once

#include <filesystem>
#include <fstream>

#include "base/bytes.h"

namespace scifuzz::seeds {

inline void write_seed(const std::filesystem::path& path, Bytes content) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file << as_text(content) << std::flush;
}

}  // namespace scifuzz::seeds
