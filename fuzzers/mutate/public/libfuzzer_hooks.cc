// In an object of their own, so that a program which defines them itself does not get these.
#include <algorithm>
#include <cstdlib>

#include "mutate/public/lasting_run.h"
#include "protocol/variables.h"
#include "scifuzz/mutate.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace scifuzz {
namespace {

size_t mutate_in_place(uint8_t* data, size_t size, size_t max_size, Bytes donor, unsigned seed) {
  const char* format = std::getenv(format_variable);
  if (const char* keeps_going = std::getenv(keep_going_variable);
      keeps_going == nullptr || keeps_going != std::string_view{"1"}) {
    return scifuzz_mutate(format, data, size, max_size, donor.data(), donor.size(), seed,
                          LLVMFuzzerMutate);
  }
  static LastingRun run;
  const Bytes input{data, std::min(size, max_size)};
  const Bytes mutant = run.mutant_of(format_for(format, input), input, donor, max_size, seed,
                                     [](std::span<std::uint8_t> room, std::size_t used) {
                                       return LLVMFuzzerMutate(room.data(), used, room.size());
                                     });
  std::copy(mutant.begin(), mutant.end(), data);
  return mutant.size();
}

}  // namespace
}  // namespace scifuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  return scifuzz::mutate_in_place(data, size, max_size, {}, seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor,
                                            size_t donor_size, uint8_t* out, size_t max_size,
                                            unsigned seed) {
  std::copy_n(data, std::min(size, max_size), out);
  return scifuzz::mutate_in_place(out, size, max_size, {donor, donor_size}, seed);
}
