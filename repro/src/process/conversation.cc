#include "process/conversation.h"

#include <algorithm>

#include "process/interrupt.h"

namespace scifuzz::repro {

Conversation::Conversation(Worker& worker, const Arguments& command, bool is_target)
    : child_(
          worker, command, input_.read_end, [this](std::string_view text) { take(text); },
          [this](std::string_view text) { turn_.run.add_errors(text); }),
      gauge_(child_.pid(), !is_target),
      is_target_(is_target) {}

void Conversation::take(std::string_view text) {
  held_back_ += text;
  has_printed_ = true;
  std::size_t longest = 0;
  std::size_t end = std::string::npos;
  for (std::size_t index = 0; index < endings_.size(); ++index) {
    longest = std::max(longest, endings_[index].size());
    if (const std::size_t at = held_back_.find(endings_[index]); at < end) {
      end = at;
      turn_.answer = index;
    }
  }
  has_answered_ = turn_.answer.has_value();
  if (!has_answered_) end = held_back_.size() - std::min(held_back_.size(), longest);
  if (on_output_) on_output_(std::string_view{held_back_}.substr(0, end));
  held_back_.erase(0, has_answered_ ? held_back_.size() : end);
}

Conversation::Turn Conversation::ask(std::string_view line, const Arguments& endings,
                                     const Child::Sink& on_output, const Limits& limits,
                                     Seconds give_up_after) {
  turn_ = {};
  has_answered_ = false;
  endings_ = endings;
  on_output_ = on_output;
  std::optional<Seconds> started;  // Most answers come before the first look, which takes time too.
  const Seconds used_before = processor_time(child_.pid());
  write_all(input_.write_end.get(), as_bytes(line), "a program's input");
  Run& run = turn_.run;
  while (run.ending == Ending::by_itself && !child_.wait(watching_interval, has_answered_) &&
         !has_answered_) {
    if (stop_requested()) throw Interrupted{};
    gauge_.update();
    if (!started || (is_target_ && std::exchange(has_printed_, false))) started = gauge_.time();
    if (gauge_.time() - *started > limits.time ||
        processor_time(child_.pid()) - used_before > give_up_after)
      run.ending = Ending::out_of_time;
    if (gauge_.memory() > limits.memory) run.ending = Ending::out_of_memory;
  }
  if (!has_answered_) {
    endings_.clear();
    run.wait_status = child_.kill();
    take({});
  }
  on_output_ = {};
  return std::move(turn_);
}

}  // namespace scifuzz::repro
