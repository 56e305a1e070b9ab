#pragma once

#include "exec/working_copy.h"
#include "process/capped.h"
#include "protocol/request.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// For the verbs that read archives.
inline constexpr Limits archive_limits{4096 * mebibyte, Seconds{60}};

// One input, and how to run it.
struct Execution {
  std::string target;  // or, where the request has a verb, the library whose tool does that
  Bytes input = {};    // unless the request has a path
  Limits limits = {};
  RunRequest request = {};
  Seconds give_up_after = Seconds::max();  // see Job
  bool wants_report = true;                // and not only the signature

  std::string file_name = "input";    // of a reader's copy
  const WorkingCopy* copy = nullptr;  // that holds the input already
  bool tells_refusals = false;        // of a harness, by asking our own target
  bool compares_values = false;       // of a reader with the library's
  std::uint64_t most_output = 0;      // of a tool or a reader, to keep in the result
  Child::Sink on_output = {};         // of a tool, as the next
  std::function<void(const Event&)> on_event = {};
  // For a reader whose I/O is to fail: what {out} stands for, and a file with an IoTrial.
  fs::path output_file = {};
  fs::path io_trial = {};
};

}  // namespace scifuzz::repro
