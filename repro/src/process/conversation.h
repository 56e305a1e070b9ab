#pragma once

#include "process/capped.h"
#include "process/gauge.h"

namespace scifuzz::repro {

// A program that stays up and answers one line after another, each under the caps.
class Conversation {
 public:
  // A target starts no processes, and its time limit is on silence.
  Conversation(Worker& worker, const Arguments& command, bool is_target = false);

  struct Turn {
    Run run;                            // with a wait status only if the program has ended
    std::optional<std::size_t> answer;  // which of the endings came; without one it has ended
  };

  // Sends `line`, and passes on what is printed before one of the `endings`. See Job for the
  // last.
  Turn ask(std::string_view line, const Arguments& endings, const Child::Sink& on_output,
           const Limits& limits, Seconds give_up_after = Seconds::max());

  [[nodiscard]] const Status& status() const { return child_.status(); }

 private:
  void take(std::string_view text);

  // Both ends stay open here, so that writing to a program that has ended raises no signal.
  Pipe input_;
  Child child_;
  Gauge gauge_;
  Turn turn_;
  Arguments endings_;
  Child::Sink on_output_;
  std::string held_back_;
  bool has_answered_ = false;
  bool is_target_;
  bool has_printed_ = false;
};

}  // namespace scifuzz::repro
