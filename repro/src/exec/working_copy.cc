#include "exec/working_copy.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

namespace scifuzz::repro {

WorkingCopy::WorkingCopy(Bytes original, const std::string& file_name)
    : original_(original), path_(folder_ / file_name) {}

void WorkingCopy::become(const Changes& changes) {
  if (!is_untouched()) start_afresh();
  for (const auto& [offset, run] : applied_.runs) {
    if (offset < original_.size()) put(offset, original_.subspan(offset, run.size()));
  }
  const std::uint64_t shared = std::min<std::uint64_t>(original_.size(), changes.size);
  const std::uint64_t kept = std::min<std::uint64_t>(content_.size(), shared);
  content_.resize(changes.size);
  if (ftruncate(file_.get(), static_cast<off_t>(kept)) != 0)
    throw_errno("cannot write " + path_.string());
  put(kept, original_.subspan(kept, shared - kept));
  for (const auto& [offset, run] : changes.runs) put(offset, run);
  applied_ = changes;
  const std::array<timespec, 2> long_ago{};
  futimens(file_.get(), long_ago.data());
}

void WorkingCopy::start_afresh() {
  fs::remove_all(path_);
  file_ = Descriptor{open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600)};
  if (!file_) throw_errno("cannot write " + path_.string());
  content_.clear();
  applied_ = {};
}

// A reader may remove, replace or write to it, and any of those gives it another time.
bool WorkingCopy::is_untouched() const {
  struct stat info {};
  return lstat(path_.c_str(), &info) == 0 && info.st_mtime == 0 && (info.st_mode & S_IRUSR) != 0 &&
         static_cast<std::uint64_t>(info.st_size) == content_.size();
}

void WorkingCopy::put(std::uint64_t offset, Bytes bytes) {
  std::copy(bytes.begin(), bytes.end(), content_.begin() + static_cast<std::ptrdiff_t>(offset));
  lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET);
  write_all(file_.get(), bytes, path_);
}

}  // namespace scifuzz::repro
