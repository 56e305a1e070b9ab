#include "base/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>

namespace scifuzz {

void throw_errno(const std::string& what) {
  throw SystemFault(errno, std::generic_category(), what);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  read_end = Descriptor{ends[0]};
  write_end = Descriptor{ends[1]};
}

void write_all(int descriptor, Bytes bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (written < 0) throw_errno("cannot write " + name);
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

Buffer read_regular_file(int descriptor, const std::string& name, std::uint64_t first_bytes) {
  struct stat info {};
  if (fstat(descriptor, &info) != 0) throw_errno("cannot read " + name);
  Buffer content(std::min(static_cast<std::uint64_t>(info.st_size), first_bytes));
  std::size_t filled = 0;
  while (filled < content.size()) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        pread(descriptor, &content[filled], content.size() - filled, static_cast<off_t>(filled)));
    if (count < 0) throw_errno("cannot read " + name);
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
  }
  content.resize(filled);
  return content;
}

Descriptor memory_file(Bytes content) {
  Descriptor file{memfd_create("scifuzz", MFD_CLOEXEC)};
  if (!file) throw_errno("cannot create a file in memory");
  write_all(file.get(), content, "a file in memory");
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

}  // namespace scifuzz
