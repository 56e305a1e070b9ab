// Defining libc's opening functions in the program covers shared libraries too, which the linker's
// --wrap would not.
#include "runtime/file_guard.h"

#include <dlfcn.h>
#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <utility>

namespace scifuzz {
namespace {

const FileGuard* innermost = nullptr;

int guarded_open(const char* path, int flags, unsigned mode) {
  if (!FileGuard::permits(path)) return -1;
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

bool takes_mode(int flags) { return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; }

}  // namespace

FileGuard::FileGuard(std::string allowed)
    : allowed_(std::move(allowed)), outer_(std::exchange(innermost, this)) {}

FileGuard::~FileGuard() { innermost = outer_; }

bool FileGuard::permits(const char* path) {
  if (innermost == nullptr || innermost->allowed_ == path) return true;
  errno = ENOENT;
  return false;
}

}  // namespace scifuzz

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names are libc's.
extern "C" {

int open(const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const unsigned mode = scifuzz::takes_mode(flags) ? va_arg(arguments, unsigned) : 0;
  va_end(arguments);
  return scifuzz::guarded_open(path, flags, mode);
}
int open64(const char* path, int flags, ...) __attribute__((alias("open")));

// What _FORTIFY_SOURCE turns open() into.
int __open_2(const char* path, int flags) { return scifuzz::guarded_open(path, flags, 0); }
int __open64_2(const char* path, int flags) __attribute__((alias("__open_2")));

FILE* fopen(const char* path, const char* mode) {
  static const auto next = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
  // libFuzzer saves a failing input from its signal handler, under the guard. The libraries are
  // only ever asked to read.
  const bool engine_is_saving = mode[0] == 'w';
  return engine_is_saving || scifuzz::FileGuard::permits(path) ? next(path, mode) : nullptr;
}
FILE* fopen64(const char* path, const char* mode) __attribute__((alias("fopen")));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
