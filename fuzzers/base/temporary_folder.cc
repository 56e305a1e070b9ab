#include "base/temporary_folder.h"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "base/descriptor.h"

namespace scifuzz {

void require_room_in_temporary_folder() {
  constexpr std::uint64_t room = 8 * mebibyte;
  std::error_code unusable;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(unusable);
  if (unusable) throw SystemFault(unusable, "the temporary folder (TMPDIR) cannot be used");
  std::string name = folder / "scifuzz-probe-XXXXXX";
  const Descriptor probe{mkostemp(name.data(), O_CLOEXEC)};
  if (probe) {
    unlink(name.c_str());
    errno = posix_fallocate(probe.get(), 0, room);
  }
  if (errno != 0)
    throw_errno("cannot write 8 MiB in the temporary folder " + folder.string() + " (TMPDIR)");
}

}  // namespace scifuzz
