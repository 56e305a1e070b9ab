// The entry points that a fuzzing engine calls. AFL++ takes the mutator from a library instead.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/descriptor.h"
#include "formats/registry.h"
#include "heap/quick_heap.h"
#include "mutate/mutator.h"
#include "mutate/parents.h"
#include "mutate/sweep.h"
#include "protocol/allocation_sizes.h"
#include "protocol/status.h"
#include "protocol/variables.h"
#include "runtime/allocation_limit.h"
#include "runtime/checkpoints.h"
#include "runtime/declaration.h"
#include "runtime/engine.h"
#include "runtime/file_guard.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz {
namespace {

bool takes_checkpoints = false;
const Format* format = nullptr;
Sweep* sweep = nullptr;
Parents* parents = nullptr;  // only in a campaign, since it makes a run depend on the clock

// libFuzzer mutates only inputs that have reached something new. Without coverage, each seed is
// given a counter of its own to reach.
__attribute__((section("__libfuzzer_extra_counters"), used, aligned(64)))
std::array<std::uint8_t, 4096>
    seed_counters;
bool credits_seeds = false;

void credit_seed() {
  static std::size_t seeds = 0;
  // Each counter tells eight ranges of values apart.
  constexpr std::array<std::uint8_t, 8> ranges{1, 2, 3, 4, 8, 16, 32, 128};
  seed_counters[seeds % seed_counters.size()] =
      ranges[seeds / seed_counters.size() % ranges.size()];
  ++seeds;
}

void run_and_note(Bytes input) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point started = Clock::now();
  const bool opened = run_target(input).opened;
  if (parents != nullptr)
    parents->note_run(
        input, opened,
        std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started));
}

std::size_t mutate_into(std::span<std::uint8_t> room, Bytes input, Bytes donor, unsigned seed) {
  credits_seeds = false;
  if (Random random{~seed}; parents != nullptr) input = parents->choose(input, random);
  Buffer file(input.begin(), input.end());
  file.resize(std::min(file.size(), room.size()));
  if (std::optional<Buffer> variant = sweep->next(seed, room.size())) {
    file = std::move(*variant);
  } else {
    mutate(*format, file, donor, room.size(), seed,
           [](std::span<std::uint8_t> part, std::size_t used) {
             return LLVMFuzzerMutate(part.data(), used, part.size());
           });
  }
  std::copy(file.begin(), file.end(), room.begin());
  return file.size();
}

}  // namespace
}  // namespace scifuzz

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace scifuzz;
  FileGuard::let_the_engine_save({*argv, static_cast<std::size_t>(*argc)});
  run_target({});  // Initializes the library, which no input should get credit for.
  format = &format_named(declared::format);
  static Sweep only_sweep{std::getenv(unswept_variable), format->map};
  sweep = &only_sweep;
#ifdef SCIFUZZ_FOR_A_SERVICE
  // There a fuzzer ends at its first oversized allocation, which takes a few dozen inputs.
  limit_allocations(fuzzing_allocation_limit, nullptr);
  avoids_known_hangs = true;
#endif
  if (const char* bytes = std::getenv(allocation_limit_variable)) {
    limit_allocations(std::stoull(bytes), nullptr);
    quick_heap::start();
  }
  credits_seeds = std::getenv(blind_variable) != nullptr;
  if (const char* engine = std::getenv(campaign_variable)) {
    takes_checkpoints = std::string_view(engine) == "libfuzzer";
    if (takes_checkpoints && !format->name.empty()) {
      static Parents only_parents;
      parents = &only_parents;
    }
    share_status();
    thin_out_costly_steps();
    report_each_wrong_value_once();
  }
  // An entry must be kept for the coverage that it gives in a campaign.
  if (std::getenv(pruning_variable) != nullptr) {
    thin_out_costly_steps();
    wrong_value_policy().mutes = false;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const scifuzz::Bytes input{data, size};
  if (scifuzz::credits_seeds) scifuzz::credit_seed();
  if (!scifuzz::takes_checkpoints || scifuzz::checkpoint_before(input))
    scifuzz::run_and_note(input);
  return 0;
} catch (const scifuzz::SystemFault& fault) {
  scifuzz::stop_for_the_machine(fault);
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return scifuzz::mutate_into({data, max_size}, {data, size}, {}, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t max_size,
                                                 unsigned seed) {
  return scifuzz::mutate_into({out, max_size}, {data, size}, {donor, donor_size}, seed);
}
