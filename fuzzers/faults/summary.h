// What a file holds, as lines of "what: how", by which two readings are compared. This is C, since
// the programs of the reports hold the same code.
#pragma once

#include <stddef.h>

// Far above what a recipe writes. Only a damaged file declares more.
enum { largest_array = 16 << 20, deepest_group = 32 };

extern char summary[1 << 18];

// Each library's faults/summary.c has this. It sets `summary`, and returns zero unless the library
// has reported an error.
int summarize(const char* path);

void begin_summary(void);
void say(const char* format, ...) __attribute__((format(printf, 1, 2)));
// Values go into a checksum, which the next say_values() prints.
void take_values(const void* bytes, size_t size);
void say_values(const char* owner, const char* name);
