#pragma once

#include <string>

#include "process/worker.h"

namespace scifuzz::repro {

// The defaults are OSS-Fuzz's, so that its findings repeat.
struct Limits {
  std::uint64_t memory = 2560 * mebibyte;
  Seconds time{25};  // as a Gauge counts it
  // A crash under OSS-Fuzz's limit on allocations counts before one that a higher limit brings.
  bool as_on_oss_fuzz = false;
};

inline constexpr Seconds watching_interval{0.01};

enum class Ending { by_itself, out_of_time, out_of_memory };

// What a child did.
struct Run {
  Ending ending = Ending::by_itself;
  pid_t pid = 0;
  int wait_status = 0;
  std::string errors;  // the end of its standard error
  bool is_target = false;
  bool finished = false;  // a target reached the end of its input
  std::uint64_t smallest_refused_allocation = 0;
  unsigned step = 0;
  Outcome outcome;
  std::uint64_t values_digest = 0;
  std::string object;  // what a target was reading last
  std::string attribute;
  // These are as in Status.
  std::string last_call;
  std::string refusal;
  std::string skip_reasons;

  void add_errors(std::string_view text);
  void take_status(const Status& status);
};

struct Job {
  Arguments arguments;
  Bytes input = {};
  const Descriptor* input_file = nullptr;  // that holds the input already
  Child::Sink on_output = {};

  // A target can print samples of its stack before it is killed, and starts no processes. The
  // memory of any other program is counted with that of its children.
  bool is_target = false;

  // Ends it early and without samples, once it has used this much of a processor.
  Seconds give_up_after = Seconds::max();

  bool output_restarts_clock = false;
};

// Sanitized programs cannot start under an address-space limit, so the resident size is watched.
Run run_capped(Worker& worker, const Job& job, const Limits& limits);

}  // namespace scifuzz::repro
