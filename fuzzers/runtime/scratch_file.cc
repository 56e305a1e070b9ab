#include "runtime/scratch_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/descriptor.h"
#include "protocol/scratch_folder.h"

namespace scifuzz {
namespace {

const std::filesystem::path& folder() {
  static const std::filesystem::path path = scratch_folder_of(getpid());
  return path;
}

}  // namespace

void ScratchFile::share_folder_with_forks() { folder(); }

ScratchFile::ScratchFile(const char* name) : path_(folder() / name), guard_(path_) {
  struct stat info {};
  if (mkdir(folder().c_str(), 0700) == 0) return;
  // The name can be foreseen, so another user's folder must not do.
  const bool is_left_by_a_crash = errno == EEXIST && lstat(folder().c_str(), &info) == 0 &&
                                  S_ISDIR(info.st_mode) && info.st_uid == geteuid();
  if (!is_left_by_a_crash) throw_errno("cannot create " + folder().string());
  unlink(path_.c_str());
}

ScratchFile::ScratchFile(Bytes content, const char* name) : ScratchFile(name) {
  const Descriptor file{open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
  write_all(file.get(), content, path_);
}

ScratchFile::~ScratchFile() {
  unlink(path_.c_str());
  rmdir(folder().c_str());
}

Buffer ScratchFile::content() const {
  const Descriptor file{open(path_.c_str(), O_RDONLY | O_CLOEXEC)};
  return file ? read_regular_file(file.get(), path_) : Buffer{};
}

}  // namespace scifuzz
