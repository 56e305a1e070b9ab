// Our mutator, as a library for afl-fuzz. Unless its environment names a format, each file's
// content decides.
#include <cstdlib>

#include "formats/registry.h"
#include "mutate/mutator.h"
#include "mutate/sweep.h"
#include "protocol/variables.h"

namespace {

using namespace scifuzz;

struct State {
  const char* format;
  Sweep sweep;
  std::mt19937 random;
  Buffer mutant = {};
  Buffer repaired = {};
};

}  // namespace

extern "C" {

void* afl_custom_init(void* /*afl*/, unsigned seed) {
  const char* name = std::getenv(format_variable);
  return new State{
      name, {std::getenv(unswept_variable), format_for(name, {}).map}, std::mt19937{seed}};
}

void afl_custom_deinit(State* state) { delete state; }

// Inputs for each entry of the queue: a few times what AFL++'s own stages run.
unsigned afl_custom_fuzz_count(State* /*state*/, const std::uint8_t* /*data*/,
                               std::size_t /*size*/) {
  return 512;
}

std::size_t afl_custom_fuzz(State* state, const std::uint8_t* data, std::size_t size,
                            std::uint8_t** out, const std::uint8_t* donor, std::size_t donor_size,
                            std::size_t max_size) {
  max_size = std::min(max_size, size + 4 * kibibyte);
  if (std::optional<Buffer> variant = state->sweep.next(state->random(), mebibyte)) {
    state->mutant = std::move(*variant);
  } else {
    state->mutant.assign(data, data + size);
    for (auto left = 1 + state->random() % 3; left > 0; --left) {
      mutate(format_for(state->format, state->mutant), state->mutant, {donor, donor_size}, max_size,
             static_cast<unsigned>(state->random()),
             [&](auto room, auto used) { return change_a_byte(room, used, state->random); });
    }
  }
  state->mutant.reserve(1);  // AFL++ takes a null pointer for a failure.
  *out = state->mutant.data();
  return state->mutant.size();
}

// What AFL++'s own stages have changed gets its checksums too, and is saved with them.
std::size_t afl_custom_post_process(State* state, const std::uint8_t* data, std::size_t size,
                                    std::uint8_t** out) {
  Buffer file(data, data + size);
  format_for(state->format, file).map(file).repair_checksums(file);
  // AFL++ keeps the last result's address across this call, so the buffer must never move.
  state->repaired.reserve(mebibyte);
  state->repaired.assign(file.begin(), file.end());
  *out = state->repaired.data();
  return size;
}
}
