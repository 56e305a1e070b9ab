#pragma once

#include "conform/suite.h"

namespace scifuzz::repro {

enum class Mark { right, wrong, unsupported, refused, accepted, crash, timeout };
inline constexpr std::array<std::string_view, 7> mark_names{
    "right", "wrong", "unsupported", "refused", "accepted", "crash", "timeout"};
inline std::string_view name_of(Mark mark) { return mark_names[static_cast<std::size_t>(mark)]; }

// What one reader made of one example.
struct Score {
  Mark mark = Mark::right;
  std::string kind = {};  // of the failure, in words that fit any file
  std::string place = {};
  std::string detail = {};  // with the place
  std::string reader = {};  // as it names itself
  bool has_values = false;
  Seconds duration{0};

  Mark wanted = Mark::right;

  [[nodiscard]] bool passes() const { return mark == wanted; }
  [[nodiscard]] bool is_a_failure() const { return !passes() && mark != Mark::unsupported; }
};

// Gives examples to one reader, or without one to the format's own library. Use one in each thread.
class Examiner {
 public:
  Examiner(const Build& build, const Suite& suite, const ReaderCommand& reader,
           const Limits& limits)
      : suite_(suite), limits_(limits), executor_(build, reader) {}

  Score score(const Example& example);
  [[nodiscard]] Executor& executor() { return executor_; }

 private:
  Result read(const Example& example, Bytes content);
  Score attempt(const Example& example);
  Score attempt_invalid(const Example& example);

  const Suite& suite_;
  Limits limits_;
  Executor executor_;
};

// The simplest random example that is found in `time` to fail as this one does.
Example shrink(const Example& example, const Score& failure, const Suite& suite,
               std::span<Examiner> examiners, Seconds time);

}  // namespace scifuzz::repro
