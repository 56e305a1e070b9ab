// Reads "TOY", a byte of length, and a name of that length.
#pragma once

#include <stddef.h>

#define TOY_VERSION "1.0"

#ifdef __cplusplus
extern "C" {
#endif

// The first letter of the name, or -1 for a file that is refused.
int toy_open(const unsigned char* file, size_t size);

#ifdef __cplusplus
}
#endif
