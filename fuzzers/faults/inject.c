#include "faults/inject.h"

#include <errno.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

struct fault fault;

// A sync or a close fails because a write that had been accepted did not reach the disk. So these
// are the bytes that the last write replaced, up to a page of them.
static struct {
  long size;
  off_t place;
  char bytes[4096];
} replaced;

static int strikes(const char* call) {
  if (++fault.calls == fault.number && fault.on_strike) fault.on_strike(call);
  return fault.number != 0 &&
         (fault.calls == fault.number || (fault.lasts && fault.calls > fault.number));
}

static int is_under_test(int file) {
  struct stat open_one, named;
  return fault.is_on && fstat(file, &open_one) == 0 && stat(fault.path, &named) == 0 &&
         open_one.st_dev == named.st_dev && open_one.st_ino == named.st_ino;
}

static int refuse(int error) {
  errno = error;
  return -1;
}

int fails_allocation(void) {
  return fault.is_on && fault.kind == failed_allocation && strikes("allocation");
}

// Whether the write goes ahead, perhaps with a smaller size. A negative place is the file's own.
static int may_write(int file, size_t* size, off_t place) {
  const enum fault_kind kind = fault.kind;
  if ((kind != failed_write && kind != short_write && kind != death) || !is_under_test(file))
    return 1;
  if (strikes("write")) {
    if (kind == death && !fault.on_strike) _exit(0);
    if (kind == short_write && fault.calls == fault.number) {
      *size -= *size / 2;
    } else if (kind != death) {
      return 0;
    }
  }
  replaced.place = place < 0 ? lseek(file, 0, SEEK_CUR) : place;
  replaced.size = (long)(*size < sizeof replaced.bytes ? *size : sizeof replaced.bytes);
  long known = syscall(SYS_pread64, file, replaced.bytes, replaced.size, replaced.place);
  for (known = known < 0 ? 0 : known; known < replaced.size; ++known) replaced.bytes[known] = 0;
  return 1;
}

// Zero, or the error.
static int check_read(int file, size_t* size) {
  const enum fault_kind kind = fault.kind;
  if (kind < failed_read || kind > interrupted_read || !is_under_test(file) || !strikes("read"))
    return 0;
  if (kind == short_read) *size -= *size / 2;
  return kind == short_read ? 0 : fault.error;
}

static int loses_the_last_write(int file, const char* call) {
  if (fault.kind != failed_write || fault.calls == 0 || replaced.size == 0 || !is_under_test(file))
    return 0;
  const int loses = strikes(call);
  if (loses) syscall(SYS_pwrite64, file, replaced.bytes, replaced.size, replaced.place);
  replaced.size = 0;
  return loses;
}

// Under libc's names they also take the calls of shared libraries.
ssize_t faulty_write(int file, const void* bytes, size_t size) __asm__("write");
ssize_t faulty_pwrite(int file, const void* bytes, size_t size, off_t place) __asm__("pwrite");
ssize_t faulty_read(int file, void* room, size_t size) __asm__("read");
ssize_t faulty_pread(int file, void* room, size_t size, off_t place) __asm__("pread");
int faulty_ftruncate(int file, off_t size) __asm__("ftruncate");
int faulty_fsync(int file) __asm__("fsync");
int faulty_close(int file) __asm__("close");
#define ALSO_AS(name, other) \
  __typeof__(faulty_##name) faulty_##other __asm__(#other) __attribute__((alias(#name)))
ALSO_AS(pwrite, pwrite64);
ALSO_AS(pread, pread64);
ALSO_AS(ftruncate, ftruncate64);
ALSO_AS(fsync, fdatasync);

ssize_t faulty_write(int file, const void* bytes, size_t size) {
  return may_write(file, &size, -1) ? syscall(SYS_write, file, bytes, size) : refuse(fault.error);
}

ssize_t faulty_pwrite(int file, const void* bytes, size_t size, off_t place) {
  return may_write(file, &size, place) ? syscall(SYS_pwrite64, file, bytes, size, place)
                                       : refuse(fault.error);
}

ssize_t faulty_read(int file, void* room, size_t size) {
  const int error = check_read(file, &size);
  return error ? refuse(error) : syscall(SYS_read, file, room, size);
}

ssize_t faulty_pread(int file, void* room, size_t size, off_t place) {
  const int error = check_read(file, &size);
  return error ? refuse(error) : syscall(SYS_pread64, file, room, size, place);
}

int faulty_ftruncate(int file, off_t size) {
  const int fails = fault.kind == failed_write && is_under_test(file) && strikes("truncation");
  return fails ? refuse(fault.error) : (int)syscall(SYS_ftruncate, file, size);
}

int faulty_fsync(int file) {
  return loses_the_last_write(file, "sync") ? refuse(fault.error) : (int)syscall(SYS_fsync, file);
}

// Linux frees the descriptor even where it reports an error.
int faulty_close(int file) {
  const int fails = loses_the_last_write(file, "close");
  const int result = (int)syscall(SYS_close, file);
  return fails ? refuse(fault.error) : result;
}
