// The linker's --wrap sends a replayer's copies and reads here. Without a watch each is a tail
// call, so that no stack gains a frame.
#include <unistd.h>

#include <cstdio>

#include "watch/watch.h"

namespace watch = scifuzz::watch;

namespace {

using Copy = void*(void*, const void*, std::size_t);

bool disturbs_the_watch(const void* to, const void* from, std::size_t size) {
  return watch::is_running() &&
         (watch::shares_a_watched_page(to, size) || watch::shares_a_watched_page(from, size));
}

void* watched_copy(Copy* copy, void* to, const void* from, std::size_t size, void* caller) {
  const watch::Pause pause;
  copy(to, from, size);
  pause.note_copy(to, from, size, caller);
  return to;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SCIFUZZ_WRAP_COPY(name)                                                        \
  __attribute__((weak)) Copy __real_##name;                                            \
  void* __wrap_##name(void* to, const void* from, std::size_t size) {                  \
    if (disturbs_the_watch(to, from, size))                                            \
      return watched_copy(__real_##name, to, from, size, __builtin_return_address(0)); \
    [[clang::musttail]] return __real_##name(to, from, size);                          \
  }

#define SCIFUZZ_WRAP_READ(name)                                               \
  ssize_t __real_##name(int file, void* to, std::size_t size, off_t offset);  \
  ssize_t __wrap_##name(int file, void* to, std::size_t size, off_t offset) { \
    if (!watch::is_running()) [[clang::musttail]]                             \
      return __real_##name(file, to, size, offset);                           \
    const watch::Pause pause;                                                 \
    const ssize_t got = __real_##name(file, to, size, offset);                \
    pause.note_read(to, offset, got, __builtin_return_address(0));            \
    return got;                                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

SCIFUZZ_WRAP_COPY(__asan_memcpy)
SCIFUZZ_WRAP_COPY(__asan_memmove)
SCIFUZZ_WRAP_COPY(memcpy)
SCIFUZZ_WRAP_COPY(memmove)
SCIFUZZ_WRAP_READ(pread)
SCIFUZZ_WRAP_READ(pread64)

ssize_t __real_read(int file, void* to, std::size_t size);
ssize_t __wrap_read(int file, void* to, std::size_t size) {
  if (!watch::is_running()) [[clang::musttail]]
    return __real_read(file, to, size);
  const watch::Pause pause;
  const off_t offset = lseek(file, 0, SEEK_CUR);
  const ssize_t got = __real_read(file, to, size);
  pause.note_read(to, offset, got, __builtin_return_address(0));
  return got;
}

std::size_t __real_fread(void* to, std::size_t size, std::size_t count, FILE* stream);
std::size_t __wrap_fread(void* to, std::size_t size, std::size_t count, FILE* stream) {
  if (!watch::is_running()) [[clang::musttail]]
    return __real_fread(to, size, count, stream);
  const watch::Pause pause;
  const long offset = std::ftell(stream);
  const std::size_t got = __real_fread(to, size, count, stream);
  pause.note_read(to, offset, static_cast<std::int64_t>(got * size), __builtin_return_address(0));
  return got;
}

char* __real_fgets(char* to, int size, FILE* stream);
char* __wrap_fgets(char* to, int size, FILE* stream) {
  if (!watch::is_running()) [[clang::musttail]]
    return __real_fgets(to, size, stream);
  const watch::Pause pause;
  const long offset = std::ftell(stream);
  char* line = __real_fgets(to, size, stream);
  pause.note_read(to, offset, std::ftell(stream) - offset, __builtin_return_address(0));
  return line;
}

// A target may write its input to a file, and the kernel does not fault on a closed page.
ssize_t __real_write(int file, const void* from, std::size_t size);
ssize_t __wrap_write(int file, const void* from, std::size_t size) {
  if (!watch::is_running()) [[clang::musttail]]
    return __real_write(file, from, size);
  const watch::Pause pause;
  return __real_write(file, from, size);
}
}
