#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "faults/inject.c"
#include "faults/summary.c"

static struct fault plan;
// Another program allocates a little more or less. So an allocation is told by the library's call
// that makes it, its size, and its number among those.
static long calls_done, struck_after_calls;
static size_t struck_size;

#define CHECK(call, succeeds) \
  if (++calls_done, !(succeeds)) STOP(call)

// Returns whether the library has reported an error.
static int write_file(const char* path) {
  int status = 0;
  calls_done = 0;
  // calls
  return 0;
}

#ifdef FAILS_AN_ALLOCATION
// Only the calls of this program and of its static libraries count, and not libc's own.
extern char __executable_start, etext;
__attribute__((no_sanitize("address"))) static int refuses(const char* caller, size_t size) {
  const int is_alike =
      size == struck_size && (fault.while_reading || calls_done == struck_after_calls);
  return fault.is_on && caller > &__executable_start && caller < &etext &&
         (is_alike || fault.calls >= fault.number) && fails_allocation();
}
#define ALLOCATOR(name, parameters, arguments, size)                                      \
  void *__interceptor_##name parameters __attribute__((weak)), *__libc_##name parameters; \
  __attribute__((no_sanitize("address"))) void* name parameters {                         \
    if (refuses(__builtin_return_address(0), size)) return NULL;                          \
    return (__interceptor_##name ? __interceptor_##name : __libc_##name)arguments;        \
  }
ALLOCATOR(malloc, (size_t size), (size), size)
ALLOCATOR(calloc, (size_t count, size_t size), (count, size), (count * size))
ALLOCATOR(realloc, (void* block, size_t size), (block, size), size)
#endif

static int is_wrong(const char* expected, int status) {
  if (status == 0 && strcmp(summary, expected) == 0) return 0;
  printf("Expected:\n%s\nFound:\n%s%s\nwrong\n", expected, summary, status ? "an error\n" : "");
  fflush(stdout);
  return 1;
}

// Writes and reads the file, and then does so again with the fault. The file is overwritten.
static int show(const char* path) {
  static char expected[sizeof summary], other[4096];
  if (write_file(path) || summarize(path)) return 2;
  strcpy(expected, summary);
  fault = plan;
  fault.path = path;
  fault.is_on = 1;
  if (fault.while_reading) {
    const int has_reported = summarize(path);
    fault.is_on = 0;
    return !has_reported && is_wrong(expected, 0);
  }
  unlink(path);
  int has_reported = 0;
  if (fault.kind < death) {
    has_reported = write_file(path);
  } else if (fork() == 0) {
    _exit(write_file(path));
  }
  wait(NULL);
  fault.is_on = 0;
  if (!has_reported && is_wrong(expected, summarize(path))) return fault.kind != death;
  if (!has_reported) return 0;
  snprintf(other, sizeof other, "%s.other", path);
  const int status = write_file(other) || summarize(other);
  unlink(other);
  return is_wrong(expected, status);
}

int main(int argc, char** argv) { return show(argc > 1 ? argv[1] : "show.data"); }
