#pragma once

#include <string>

namespace scifuzz {

// While it lives, the process can read no file but `allowed`. An input can name other files
// (external links, external storage, virtual datasets) and HDF5 has no switch for that. Guards
// nest; the innermost one counts.
class FileGuard {
 public:
  explicit FileGuard(std::string allowed = {});
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard();

  static bool permits(const char* path);

 private:
  std::string allowed_;
  const FileGuard* outer_;
};

}  // namespace scifuzz
