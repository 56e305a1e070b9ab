// Another build of the toy library, for a prefix. It has bugs that the source's lacks.
#include <stdlib.h>

#include "source/toy.h"

static volatile int* volatile nowhere;

__attribute__((noinline)) static int read_small_letter(void) { return *nowhere; }

__attribute__((noinline)) static int read_high_byte(void) { return nowhere[1]; }

// No signal and no check of libc's shows either of these.
__attribute__((noinline)) static int read_past_the_name(size_t length) {
  volatile char* name = calloc(8, 1);
  const int last = length > 8 && length < 24 ? name[length - 1] : 0;
  free((char*)name);
  return last & 1;
}

__attribute__((noinline)) static int read_unwritten(void) {
  volatile char* name = malloc(8);
  if (name[0] == 'x') name[1] = 0;
  free((char*)name);
  return 0;
}

int toy_open(const unsigned char* file, size_t size) {
  if (size < 5 || file[0] != 'T' || file[3] > size - 4) return -1;
  if (file[1] >= 'a' && file[1] <= 'z') return read_small_letter() + 1;
  if (file[2] >= 0x80) return read_high_byte() + 1;
  volatile int unused = file[1] == '?' ? read_unwritten() : read_past_the_name(file[3]);
  (void)unused;
  return file[4];
}
