// libc's opening functions, under the FileGuard. Defining them in the program covers shared
// libraries too, which the linker's --wrap would not.
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "runtime/file_guard.h"

namespace {

using scifuzz::FileGuard;

int guarded_open(int from, const char* path, int flags, unsigned mode) {
  const bool writes = (flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC)) != 0;
  if (!FileGuard::permits(from, path, writes)) return -1;
  return static_cast<int>(syscall(SYS_openat, from, path, flags, mode));
}

unsigned mode_among(va_list arguments, int flags) {
  return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, unsigned)
                                                                    : 0;
}

bool permits_stream(const char* path, const char* mode) {
  return FileGuard::permits(AT_FDCWD, path, std::strpbrk(mode, "wa+") != nullptr);
}

template <typename Function>
Function* of_libc(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names are libc's.
extern "C" {

int open(const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const unsigned mode = mode_among(arguments, flags);
  va_end(arguments);
  return guarded_open(AT_FDCWD, path, flags, mode);
}
int open64(const char* path, int flags, ...) __attribute__((alias("open")));

int openat(int from, const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const unsigned mode = mode_among(arguments, flags);
  va_end(arguments);
  return guarded_open(from, path, flags, mode);
}
int openat64(int from, const char* path, int flags, ...) __attribute__((alias("openat")));

// What _FORTIFY_SOURCE turns those into.
int __open_2(const char* path, int flags) { return guarded_open(AT_FDCWD, path, flags, 0); }
int __open64_2(const char* path, int flags) __attribute__((alias("__open_2")));
int __openat_2(int from, const char* path, int flags) { return guarded_open(from, path, flags, 0); }
int __openat64_2(int from, const char* path, int flags) __attribute__((alias("__openat_2")));

int creat(const char* path, mode_t mode) {
  return guarded_open(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}
int creat64(const char* path, mode_t mode) __attribute__((alias("creat")));

FILE* fopen(const char* path, const char* mode) {
  static auto* const next = of_libc<decltype(fopen)>("fopen");
  return permits_stream(path, mode) ? next(path, mode) : nullptr;
}
FILE* fopen64(const char* path, const char* mode) __attribute__((alias("fopen")));

FILE* freopen(const char* path, const char* mode, FILE* stream) {
  static auto* const next = of_libc<decltype(freopen)>("freopen");
  return path == nullptr || permits_stream(path, mode) ? next(path, mode, stream) : nullptr;
}
FILE* freopen64(const char* path, const char* mode, FILE* stream) __attribute__((alias("freopen")));

DIR* opendir(const char* path) {
  static auto* const next = of_libc<decltype(opendir)>("opendir");
  return FileGuard::permits(AT_FDCWD, path, false) ? next(path) : nullptr;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
