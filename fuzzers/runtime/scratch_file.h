#pragma once

#include <string>

#include "base/bytes.h"
#include "runtime/file_guard.h"

namespace scifuzz {

// A name on disk that the libraries may open while this lives. Files that they create in memory
// are not the ones that users get.
class ScratchFile {
 public:
  // Two that live at once need different names.
  explicit ScratchFile(const char* name = "file");
  explicit ScratchFile(Bytes content, const char* name = "file");
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  [[nodiscard]] const std::string& path() const { return path_; }

  // Makes later forks use this process's folder, which is the one that is cleared after a crash.
  static void share_folder_with_forks();

  // Empty where the file does not exist.
  [[nodiscard]] Buffer content() const;

 private:
  std::string path_;
  FileGuard guard_;
};

}  // namespace scifuzz
