/* scifuzz's mutator, for any fuzzing harness that reads a scientific file.
 *
 * Linking it as scifuzz-mutator's pkg-config file or CMake package says gives a libFuzzer program
 * LLVMFuzzerCustomMutator and LLVMFuzzerCustomCrossOver. Only a program with a mutator of its own
 * needs this header. */
#ifndef SCIFUZZ_MUTATE_H
#define SCIFUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes the first `size` bytes of `data`, and returns the new size, as LLVMFuzzerMutate does. */
/* NOLINTNEXTLINE(modernize-use-using): C programs include this too. */
typedef size_t (*scifuzz_plain_mutation)(uint8_t* data, size_t size, size_t max_size);

/* Changes a file in place, mostly one field at a time, and repairs its checksums. Returns the new
 * size, which is at most `max_size`. Without `plain`, the same arguments give the same result.
 *
 * format  a format's name. For NULL or an unknown name, the file's content decides
 * donor   another file to take parts from, or NULL
 * plain   for the bytes that have no known structure, or NULL */
size_t scifuzz_mutate(const char* format, uint8_t* data, size_t size, size_t max_size,
                      const uint8_t* donor, size_t donor_size, unsigned seed,
                      scifuzz_plain_mutation plain);

/* Makes a file's checksums right, after changes of your own. */
void scifuzz_repair_checksums(const char* format, uint8_t* data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
