// In an object of their own, so that a program which defines them itself does not get these.
#include <algorithm>
#include <cstdlib>

#include "protocol/variables.h"
#include "scifuzz/mutate.h"

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  return scifuzz_mutate(std::getenv(scifuzz::format_variable), data, size, max_size, nullptr, 0,
                        seed, LLVMFuzzerMutate);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor,
                                 size_t donor_size, uint8_t* out, size_t max_size, unsigned seed) {
  std::copy_n(data, std::min(size, max_size), out);
  return scifuzz_mutate(std::getenv(scifuzz::format_variable), out, size, max_size, donor,
                        donor_size, seed, LLVMFuzzerMutate);
}
}
