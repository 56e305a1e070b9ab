#include "base/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/descriptor.h"

namespace scifuzz {

MappedFile::MappedFile(const std::string& path) {
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  const off_t end = file ? lseek(file.get(), 0, SEEK_END) : -1;
  if (end < 0) throw_errno("cannot read the file");
  if (end == 0) return;
  const auto size = static_cast<std::size_t>(end);
  void* memory =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot map the file");
  bytes_ = {static_cast<std::uint8_t*>(memory), size};
}

MappedFile::~MappedFile() { munmap(bytes_.data(), bytes_.size()); }

void MappedFile::forget_after(std::uint64_t offset) const {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const std::uint64_t start = (offset + page - 1) / page * page;
  if (start < bytes_.size()) madvise(bytes_.data() + start, bytes_.size() - start, MADV_DONTNEED);
}

}  // namespace scifuzz
