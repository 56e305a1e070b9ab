#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace scifuzz {

// Where this process and its forks write files. A crash leaves it behind, so a worker
// removes it after each child.
inline std::filesystem::path scratch_folder_of(pid_t process) {
  std::error_code unusable;
  // A library may resolve the links in a path, and the guard knows it by one name.
  return std::filesystem::weakly_canonical(std::filesystem::temp_directory_path(unusable),
                                           unusable) /
         ("scifuzz-scratch-" + std::to_string(process));
}

}  // namespace scifuzz
