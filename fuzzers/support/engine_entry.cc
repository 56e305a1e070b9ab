// The entry points that a fuzzing engine calls.
#include <algorithm>
#include <cstdlib>

#include "support/allocation_limit.h"
#include "support/checkpoints.h"
#include "support/engine.h"
#include "support/mutator.h"
#include "support/status.h"
#include "support/target.h"
#include "support/wrong_value.h"

namespace {
bool in_campaign = false;
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  scifuzz::run_target({});  // Initializes the library, which no input should get credit for.
  in_campaign = std::getenv(scifuzz::campaign_variable) != nullptr;
  if (in_campaign) {
    scifuzz::share_status();
    scifuzz::report_each_wrong_value_once();
    scifuzz::limit_allocations(scifuzz::fuzzing_allocation_limit, nullptr);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const scifuzz::Bytes input{data, size};
  if (!in_campaign || scifuzz::checkpoint_before(input)) scifuzz::run_target(input);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  if (scifuzz::map_target_input == nullptr) return LLVMFuzzerMutate(data, size, max_size);
  scifuzz::Buffer file(data, data + size);
  scifuzz::mutate(scifuzz::map_target_input, file, max_size, seed,
                  [](std::span<std::uint8_t> room, std::size_t used) {
                    return LLVMFuzzerMutate(room.data(), used, room.size());
                  });
  std::copy(file.begin(), file.end(), data);
  return file.size();
}
