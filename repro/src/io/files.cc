#include "io/files.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <random>

#include "io/error.h"
#include "io/progress.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view unfinished_prefix = ".unfinished-";

fs::path unfinished_name(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format("{}{:08x}{:08x}", unfinished_prefix, random(), random());
}

Descriptor open_or_fail(const fs::path& path, int flags, const std::string& complaint) {
  Descriptor file{open(path.c_str(), flags | O_CLOEXEC, 0666)};
  if (!file) throw_errno(complaint);
  return file;
}

Descriptor open_regular_file(const fs::path& path) {
  Descriptor file = open_or_fail(path, O_RDONLY | O_NONBLOCK, "cannot read " + path.string());
  if (!fs::is_regular_file(file.path())) fail("{} is not a regular file", path.string());
  return file;
}

Descriptor lock(const fs::path& path, int operation) {
  const std::string complaint = "cannot lock " + path.string();
  Descriptor file = open_or_fail(path, O_RDWR | O_CREAT, complaint);
  if (TEMP_FAILURE_RETRY(flock(file.get(), operation)) == 0) return file;
  // Lustre has none unless it is mounted with them.
  if (errno == ENOSYS || errno == ENOLCK) {
    static std::once_flag told;
    std::call_once(told, [&] {
      tell(
          fmt::format("repro: {} is on a file system without locks, so run one job at a time there",
                      path.string()));
    });
    return file;
  }
  if (errno != EWOULDBLOCK) throw_errno(complaint);
  return {};
}

}  // namespace

Buffer read_start_of_file(const fs::path& path, std::uint64_t size) {
  return read_regular_file(open_regular_file(path).get(), path.string(), size);
}

Buffer read_file(const fs::path& path) {
  const Descriptor file = open_regular_file(path);
  if (const std::uint64_t size = fs::file_size(file.path()); size > max_input_size) {
    fail("{} has {} bytes, above the limit of {} MiB", path.string(), size,
         max_input_size / mebibyte);
  }
  return read_regular_file(file.get(), path.string());
}

std::string read_text(const fs::path& path) { return std::string(as_text(read_file(path))); }

void write_file(const fs::path& path, Bytes content) {
  const std::string complaint = "cannot write " + path.string();
  if (fs::exists(path) && !fs::is_regular_file(path)) fail("{}: not a regular file", complaint);
  const fs::path unfinished = unfinished_name(path.parent_path());
  try {
    const Descriptor file = open_or_fail(unfinished, O_WRONLY | O_CREAT | O_EXCL, complaint);
    write_all(file.get(), content, path.string());
    if (std::rename(unfinished.c_str(), path.c_str()) != 0) throw_errno(complaint);
  } catch (...) {
    unlink(unfinished.c_str());
    throw;
  }
}

void append_line(const fs::path& path, const std::string& line) {
  const Descriptor file =
      open_or_fail(path, O_WRONLY | O_CREAT | O_APPEND, "cannot write " + path.string());
  write_all(file.get(), as_bytes(line + '\n'), path.string());
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!fs::exists(folder)) return entries;
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    if (!entry.filename().string().starts_with('.')) entries.push_back(entry);
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::vector<fs::path> copy_files(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  std::vector<fs::path> names;
  for (const fs::path& file : list_folder(from)) {
    std::error_code error;
    if (fs::file_size(file, error) > max_input_size) continue;  // So is what has no size.
    if (fs::copy_file(file, to / file.filename(), error)) {
      names.push_back(file.filename());
    } else if (error != std::errc::no_such_file_or_directory) {
      fail("cannot copy {} to {}: {}", file.string(), to.string(), error.message());
    }
  }
  return names;
}

ScratchFolder::ScratchFolder() : ScratchFolder(fs::temp_directory_path()) {
  fs::permissions(path_, fs::perms::owner_all);
}

ScratchFolder::ScratchFolder(const fs::path& parent) : path_(unfinished_name(parent)) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) fail("cannot write in {}: {}", parent.string(), error.message());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool ScratchFolder::publish(const fs::path& destination) const {
  if (std::rename(path_.c_str(), destination.c_str()) == 0) return true;
  if (errno != ENOTEMPTY && errno != EEXIST) throw_errno("cannot write " + destination.string());
  return false;
}

Descriptor lock_file(const fs::path& path) { return lock(path, LOCK_EX); }

Descriptor try_to_lock_file(const fs::path& path) { return lock(path, LOCK_EX | LOCK_NB); }

}  // namespace scifuzz::repro
