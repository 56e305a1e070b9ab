#pragma once

#include <chrono>
#include <unordered_map>

#include "base/bytes.h"
#include "base/random.h"

namespace scifuzz {

// Chooses what to mutate. libFuzzer offers any corpus entry alike, and then mutates its own mutant
// up to four times more. But the mutants of a slow file are slow, and those of a refused one are
// refused.
class Parents {
 public:
  void note_run(Bytes input, bool opened, std::chrono::microseconds time);

  [[nodiscard]] bool has_run(Bytes input) const;  // lately
  [[nodiscard]] float in_usual_runs(std::chrono::microseconds time) const {
    return static_cast<float>(time.count()) / median_;
  }

  // What the engine offers, or a better file. Valid until the next call.
  Bytes choose(Bytes offered, Random& random);

 private:
  struct Run {
    std::uint32_t tag = 0;  // a part of the input's hash
    float microseconds = 0;
    bool opened = true;
  };

  [[nodiscard]] bool is_worth_mutating(const Run& run, Random& random) const;

  // Most inputs are never seen again, so each only overwrites an older one here.
  std::vector<Run> recent_ = std::vector<Run>(std::size_t{1} << 18);
  std::unordered_map<std::size_t, Run> entries_;  // by hash
  std::size_t last_hash_ = 0;
  float median_ = 1000;  // of the microseconds that a file takes which opens
  Buffer parent_;
  std::vector<Buffer> stand_ins_;
};

}  // namespace scifuzz
