#include "runtime/file_guard.h"
#include "base/paths.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <utility>

namespace scifuzz {
namespace {

const FileGuard* innermost = nullptr;
const char* saved_prefix = nullptr;
const char* saved_path = nullptr;

// The prefix, the kind of fault, and a SHA-1. A signal handler asks, so it must not allocate.
bool is_saved_input(std::string_view path) {
  if (saved_path != nullptr) return path == saved_path;
  if (saved_prefix == nullptr || !path.starts_with(saved_prefix)) return false;
  path.remove_prefix(std::string_view(saved_prefix).size());
  constexpr std::size_t digits = 40;
  for (const std::string_view kind : {"crash-", "timeout-", "oom-", "leak-"}) {
    if (path.starts_with(kind) && path.size() == kind.size() + digits) {
      return path.find_first_not_of("0123456789abcdef", kind.size()) == std::string_view::npos;
    }
  }
  return false;
}

// An archive is written beside its place, and then renamed.
bool is_draft_of(std::string_view file, std::string_view path) {
  return !file.empty() && path.starts_with(file) && path.ends_with(".part") &&
         path.find('/', file.size()) == std::string_view::npos;
}

}  // namespace

FileGuard::FileGuard(std::string allowed, std::vector<std::filesystem::path> folders)
    : allowed_(std::move(allowed)),
      folders_(std::move(folders)),
      outer_(std::exchange(innermost, this)) {}

FileGuard::~FileGuard() { innermost = outer_; }

bool FileGuard::permits(int from, const char* path, bool writes) {
  if (innermost == nullptr) return true;
  const bool is_as_named = from == AT_FDCWD || path[0] == '/';
  const bool is_allowed = is_as_named && innermost->allowed_ == path;
  if (is_allowed && writes && on_opening_to_write != nullptr) on_opening_to_write();
  if (is_allowed) return true;
  if (is_as_named && writes && (is_saved_input(path) || is_draft_of(innermost->allowed_, path)))
    return true;
  if (!writes && innermost->is_in_folder(from, path)) return true;
  errno = ENOENT;
  return false;
}

std::string_view FileGuard::allowed() {
  return innermost == nullptr ? std::string_view{} : innermost->allowed_;
}

// With links followed, so that none leads out. Opening a pipe or a device could block.
bool FileGuard::is_in_folder(int from, const char* path) const {
  namespace fs = std::filesystem;
  if (folders_.empty()) return false;
  std::error_code absent;
  const fs::path start = from == AT_FDCWD ? "." : "/proc/self/fd/" + std::to_string(from);
  const fs::path real = fs::canonical(start / path, absent);
  return fs::is_regular_file(real, absent) &&
         std::any_of(folders_.begin(), folders_.end(),
                     [&](const fs::path& folder) { return lies_within(real, folder); });
}

void FileGuard::lift_for(const std::function<void()>& work) {
  const FileGuard* const guard = std::exchange(innermost, nullptr);
  work();
  innermost = guard;
}

void FileGuard::let_the_engine_save(std::span<char* const> arguments) {
  saved_prefix = "./";
  for (const std::string_view argument : arguments) {
    const char* value = argument.data() + argument.find('=') + 1;
    if (argument.starts_with("-artifact_prefix=")) saved_prefix = value;
    if (argument.starts_with("-exact_artifact_path=")) saved_path = value;
  }
}

}  // namespace scifuzz
