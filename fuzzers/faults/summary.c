#include "faults/summary.h"

#include <stdarg.h>
#include <stdio.h>

char summary[1 << 18];
static size_t summary_size;
static unsigned long long checksum;

void begin_summary(void) {
  summary[summary_size = 0] = 0;
  checksum = 0;
}

void say(const char* format, ...) {
  const size_t room = sizeof summary - summary_size;
  va_list values;
  va_start(values, format);
  const size_t size = (size_t)vsnprintf(summary + summary_size, room, format, values);
  va_end(values);
  summary_size += size < room ? size : room - 1;
}

void take_values(const void* bytes, size_t size) {
  for (size_t index = 0; index < size; ++index)
    checksum = (checksum ^ (1U + ((const unsigned char*)bytes)[index])) * 0x100000001b3;
}

void say_values(const char* owner, const char* name) {
  say("the values of %s%s: checksum %llx\n", owner, name, checksum);
  checksum = 0;
}
