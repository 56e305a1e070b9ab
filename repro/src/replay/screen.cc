#include "replay/screen.h"

#include "io/error.h"
#include "protocol/markers.h"

namespace scifuzz::repro {
namespace {

// Leaks add up.
constexpr unsigned inputs_per_process = 200;

}  // namespace

Run Screen::run(const Job& job, const Limits& limits) {
  if (!conversation_ || job.arguments != arguments_ || inputs_ == inputs_per_process) {
    conversation_.reset();
    arguments_ = job.arguments;
    inputs_ = 0;
    Arguments screening = arguments_;
    screening.emplace_back(screen_argument);
    conversation_.emplace(worker_, screening, true);
  }
  const Descriptor input = memory_file(job.input);
  Conversation::Turn turn =
      conversation_->ask(fmt::format("/proc/{}/fd/{}\n", getpid(), input.get()), {done_marker}, {},
                         limits, job.give_up_after);
  turn.run.is_target = true;
  turn.run.take_status(conversation_->status());
  turn.run.finished = turn.answer.has_value();
  if (!turn.answer) conversation_.reset();
  ++inputs_;
  return std::move(turn.run);
}

}  // namespace scifuzz::repro
