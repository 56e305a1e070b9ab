// The entry points that a fuzzing engine calls. AFL++ takes the mutator from a library instead.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/descriptor.h"
#include "formats/registry.h"
#include "mutate/mutator.h"
#include "mutate/sweep.h"
#include "protocol/allocation_sizes.h"
#include "protocol/status.h"
#include "protocol/variables.h"
#include "runner/quick_heap.h"
#include "runtime/allocation_limit.h"
#include "runtime/declaration.h"
#include "runtime/engine.h"
#include "runtime/file_guard.h"
#include "runtime/guided_run.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz {
namespace {

const Format* format = nullptr;
Sweep* sweep = nullptr;
GuidedRun* guided = nullptr;  // only in a campaign, since it makes a run depend on the clock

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

// The target runs the seed to derive them, and here no runner would take a crash.
std::vector<Buffer> derive_from_a_sound(Bytes seed) {
  return guided == nullptr || guided->run(seed) ? sweep_of(seed) : std::vector<Buffer>{};
}

std::size_t plain_mutation(std::span<std::uint8_t> part, std::size_t used) {
  return LLVMFuzzerMutate(part.data(), used, part.size());
}

std::size_t mutate_into(std::span<std::uint8_t> room, Bytes input, Bytes donor, unsigned seed) {
  credits_seeds = false;
  Buffer file;
  if (std::optional<Buffer> variant = sweep->next(seed, room.size())) {
    file = std::move(*variant);
  } else if (guided != nullptr) {
    file = guided->guide().mutant_of(input, donor, room.size(), seed, plain_mutation);
  } else {
    file.assign(input.begin(), input.end());
    file.resize(std::min(file.size(), room.size()));
    mutate(*format, file, donor, room.size(), seed, plain_mutation);
  }
  std::copy(file.begin(), file.end(), room.begin());
  return file.size();
}

}  // namespace
}  // namespace scifuzz

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) try {
  using namespace scifuzz;
  FileGuard::let_the_engine_save({*argv, static_cast<std::size_t>(*argc)});
  run_target({});  // Initializes the library, which no input should get credit for.
  format = &format_named(declared::format);
  static Sweep only_sweep{std::getenv(unswept_variable), format->map,
                          sweep_of != nullptr ? derive_from_a_sound : nullptr};
  sweep = &only_sweep;
#ifdef SCIFUZZ_FOR_A_SERVICE
  // There a fuzzer ends at its first oversized allocation, which takes a few dozen inputs.
  limit_allocations(fuzzing_allocation_limit, nullptr);
  runs_on_a_service = true;
#endif
  if (const char* bytes = std::getenv(allocation_limit_variable)) {
    limit_allocations(std::stoull(bytes), nullptr);
    quick_heap::start();
  }
  credits_seeds = std::getenv(blind_variable) != nullptr;
  if (std::getenv(campaign_variable) != nullptr) {
    share_status();
    thin_out_costly_steps();
    report_each_wrong_value_once();
  }
  // An entry must be kept for the coverage that it gives in a campaign.
  if (std::getenv(pruning_variable) != nullptr) {
    thin_out_costly_steps();
    wrong_value_policy().mutes = false;
  }
  if (const char* pending = std::getenv(pending_variable)) {
    ScratchFile::share_folder_with_forks();
    static GuidedRun only_guided{*format, pending};
    guided = &only_guided;
  }
  return 0;
} catch (const scifuzz::SystemFault& fault) {
  scifuzz::stop_for_the_machine(fault);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  const scifuzz::Bytes input{data, size};
  if (scifuzz::credits_seeds) scifuzz::credit_seed();
  if (scifuzz::guided != nullptr) {
    scifuzz::guided->run(input);
  } else {
    scifuzz::run_target(input);
  }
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
