#include "mutate/parents.h"

#include <algorithm>

namespace scifuzz {
namespace {

constexpr std::size_t most_stand_ins = 512;
constexpr std::size_t largest_stand_in = 32 * kibibyte;

// Beyond this many times the median, a file's chance falls as its time grows.
constexpr float usual_spread = 2;
// The code that refuses a file has bugs too.
constexpr float chance_of_a_refused_file = 0.15F;

std::uint32_t tag_of(std::size_t hash) { return static_cast<std::uint32_t>(hash >> 32); }

}  // namespace

void Parents::note_run(Bytes input, bool opened, std::chrono::microseconds time) {
  last_hash_ = hash_of(input);
  const auto microseconds = static_cast<float>(time.count());
  recent_[last_hash_ % recent_.size()] = {tag_of(last_hash_), microseconds, opened};
  if (opened) median_ *= microseconds > median_ ? 1.01F : 1 / 1.01F;
}

bool Parents::has_run(Bytes input) const {
  const std::size_t hash = hash_of(input);
  return recent_[hash % recent_.size()].tag == tag_of(hash);
}

bool Parents::is_worth_mutating(const Run& run, Random& random) const {
  const float speed = usual_spread * median_ / std::max(run.microseconds, usual_spread * median_);
  return random.happens(speed * (run.opened ? 1 : chance_of_a_refused_file));
}

Bytes Parents::choose(Bytes offered, Random& random) {
  const std::size_t hash = hash_of(offered);
  const Run& recent = recent_[hash % recent_.size()];
  const Run run = recent.tag == tag_of(hash) ? recent : Run{};
  const bool is_a_mutant = hash == last_hash_ && !parent_.empty();
  if (is_worth_mutating(is_a_mutant ? run : entries_.try_emplace(hash, run).first->second,
                        random)) {
    parent_.assign(offered.begin(), offered.end());
    if (is_a_mutant || offered.size() > largest_stand_in) return parent_;
    if (stand_ins_.size() < most_stand_ins) {
      stand_ins_.push_back(parent_);
    } else {
      stand_ins_[random.below(most_stand_ins)] = parent_;
    }
  } else if (!is_a_mutant) {
    if (stand_ins_.empty()) return offered;
    parent_ = random.pick(stand_ins_);
  }
  return parent_;
}

}  // namespace scifuzz
