#include "toy.h"

#include <string.h>

__attribute__((noinline)) static void toy_copy(char* to, const unsigned char* from, size_t size) {
  memcpy(to, from, size);
}

static int toy_read_name(const unsigned char* name, size_t length) {
  char copy[8] = "";
  toy_copy(copy, name, length);  // The planted bug: the name may be longer.
  return copy[0];
}

int toy_open(const unsigned char* file, size_t size) {
  if (size < 4 || memcmp(file, "TOY", 3) != 0 || file[3] > size - 4) return -1;
  return toy_read_name(file + 4, file[3]);
}
