#include "mutate/public/lasting_run.h"

#include "base/shared_memory.h"

namespace scifuzz {
namespace {

std::chrono::microseconds in_microseconds(Checkpoint::Clock::duration time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time);
}

}  // namespace

LastingRun::LastingRun() : last_(shared_with_forks<Attempt>()) {}

Guide& LastingRun::guide_for(const Format& format) {
  return guides_.try_emplace(&format, format).first->second;
}

Bytes LastingRun::mutant_of(const Format& format, Bytes offered, Bytes donor, std::size_t max_size,
                            unsigned seed, const PlainMutation& plain) {
  if (last_.format != nullptr) {
    guide_for(*last_.format)
        .note_run(mutant_, true, in_microseconds(Checkpoint::Clock::now() - handed_out_));
  }
  if (const auto lost = checkpoint_.renew_if_due(); lost && last_.format != nullptr)
    guide_for(*last_.format).note_loss(last_.change, in_microseconds(*lost));
  // After a death libFuzzer gives the same seeds again.
  const unsigned fresh_seed = seed + checkpoint_.deaths() * 0x85ebca6b;
  Guide& guide = guide_for(format);
  mutant_ = guide.mutant_of(offered, donor, max_size, fresh_seed, plain);
  last_ = {&format, guide.last_change()};
  handed_out_ = Checkpoint::Clock::now();
  return mutant_;
}

}  // namespace scifuzz
