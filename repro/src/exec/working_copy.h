#pragma once

#include <map>

#include "io/files.h"

namespace scifuzz::repro {

// How a variant differs from its original.
struct Changes {
  std::uint64_t size = 0;
  std::map<std::uint64_t, Buffer> runs = {};  // by offset; what is appended is one of its own
};

// A copy of a file, in memory and on disk, that becomes one variant after another. A step costs as
// much as the two differ, however large the file is. Use one in each thread.
class WorkingCopy {
 public:
  // The original must outlive it.
  WorkingCopy(Bytes original, const std::string& file_name);

  void become(const Changes& changes);

  [[nodiscard]] Bytes content() const { return content_; }
  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] const Descriptor& file() const { return file_; }

 private:
  void start_afresh();
  [[nodiscard]] bool is_untouched() const;
  void put(std::uint64_t offset, Bytes bytes);

  Bytes original_;
  ScratchFolder folder_;
  fs::path path_;
  Descriptor file_;
  Buffer content_;
  Changes applied_;
};

}  // namespace scifuzz::repro
