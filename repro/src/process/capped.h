#pragma once

#include <string>

#include "process/gauge.h"
#include "process/worker.h"
#include "protocol/events.h"
#include "protocol/request.h"

namespace scifuzz::repro {

// The defaults are OSS-Fuzz's, so that its findings repeat.
struct Limits {
  std::uint64_t memory = 2560 * mebibyte;
  Seconds time{25};  // as a Gauge counts it
  // A crash under OSS-Fuzz's limit on allocations counts before one that a higher limit brings.
  bool as_on_oss_fuzz = false;
  unsigned edition = latest_edition;  // of a target's steps
};

enum class Ending { by_itself, out_of_time, out_of_memory };

// What a child did.
struct Run {
  Ending ending = Ending::by_itself;
  pid_t pid = 0;
  int wait_status = 0;
  std::string errors = {};  // the end of its standard error
  bool is_target = false;
  bool finished = false;  // a target reached the end of its input, or a child that stays answered
  std::uint64_t smallest_refused_allocation = 0;
  unsigned step = 0;
  Outcome outcome = {};
  std::uint64_t values_digest = 0;
  // These are as in Status.
  std::string object = {};
  std::string attribute = {};
  std::string last_call = {};
  std::string refusal = {};
  std::string skip_reasons = {};
};

struct Job {
  Arguments arguments;
  Bytes input = {};
  const Descriptor* input_file = nullptr;  // that holds the input already
  Child::Sink on_output = {};
  std::function<void(const Event&)> on_event = {};  // without it, they stay among the errors
  // A target tells events, can print samples of its stack before it is killed, and starts no
  // processes. The memory of any other program is counted with that of its children.
  bool is_target = false;
  // Ends it early and without samples, once it has used this much of a processor.
  Seconds give_up_after = Seconds::max();
  bool limits_silence = false;  // and not the whole time
};

// Sanitized programs cannot start under an address-space limit, so the resident size is watched.
class CappedChild {
 public:
  // Without an `input` it stays, and gets that of one job after another through a pipe.
  CappedChild(Worker& worker, const Arguments& arguments, bool is_target,
              const Descriptor* input = nullptr);

  // Until it has ended, which gives a wait status, or has answered.
  Run await(const Job& job, const Limits& limits);
  // For a job's sink. A target's Event::done does the same.
  void take_as_answered() { has_answered_ = true; }

  [[nodiscard]] unsigned jobs() const { return jobs_; }

 private:
  void take_errors(std::string_view text);
  void take_stack_samples(const Limits& limits);

  // Both ends stay open here, so that writing to a program that has ended raises no signal.
  std::optional<Pipe> pipe_;
  Child child_;
  Gauge gauge_;
  bool is_target_;
  unsigned jobs_ = 0;
  const Job* job_ = nullptr;
  Run run_;
  std::string unfinished_line_;
  bool has_spoken_ = false;
  bool has_answered_ = false;
};

Run run_capped(Worker& worker, const Job& job, const Limits& limits);

}  // namespace scifuzz::repro
