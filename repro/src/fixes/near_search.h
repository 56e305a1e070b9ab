#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "explain/cause.h"
#include "fixes/neighbours.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// A file with which a patched library still has the bug.
struct Proof {
  Buffer file;
  std::string detail;
};

// Looks near a fault, which the patched build no longer shows, for a file that it does fail on.
class NearSearch {
 public:
  // `before` is the build without the patch.
  NearSearch(const Fault& fault, const std::optional<Explanation>& explanation, Executor& before,
             std::span<Executor> after);

  // The file that has nothing wrong with it but the bug may fail in another way now.
  std::optional<Proof> try_own_file(const Buffer& input);
  std::optional<Proof> try_neighbours(Seconds time);
  std::optional<Proof> try_campaign(Seconds time);

  // Whether a file that gave `now` on the patched build has another cause, and does other harm.
  bool is_another_rules_bug(const Buffer& file, const Result& now);

  // Whether the campaign, if one was to run, has got beyond the files that it began with.
  [[nodiscard]] bool has_fuzzed() const { return has_fuzzed_; }

  // What has been tried, in words.
  [[nodiscard]] std::string summary() const;

 private:
  std::optional<Proof> judge(const Buffer& file, Kinship kinship);
  bool is_worth_judging(const Buffer& file, Verdict briefly);
  void drop_known_leaks(std::set<std::string>& leaks, const Buffer& input);
  [[nodiscard]] bool is_same_place(const Result& unpatched) const;

  const Fault& fault_;
  const std::optional<Explanation>& explanation_;
  Executor& before_;
  std::span<Executor> after_;
  std::optional<Result> unpatched_;  // where the build without the patch shows the fault
  std::vector<Buffer> starts_;       // for the campaign
  std::size_t neighbours_ = 0;
  std::uint64_t fuzzed_ = 0;
  bool has_fuzzed_ = false;
};

}  // namespace scifuzz::repro
