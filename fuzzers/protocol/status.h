#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "protocol/outcome.h"

namespace scifuzz {

// Memory that a target shares with `repro`. It outlives a crash, and no text that a library prints
// can forge it. A campaign keeps its replayers, so no member may move: new ones go at the end.
struct Status {
  using Name = std::array<char, 2048>;

  std::atomic<std::uint64_t> executions;
  std::atomic<std::uint64_t> opened;
  std::atomic<int> fuzzing_pid;  // of the process that runs the inputs
  std::atomic<int> engine_pid;
  std::atomic<bool> running;  // an input, as opposed to the engine's own work
  std::atomic<bool> finished;
  std::uint64_t smallest_refused_allocation;  // zero for none
  bool lacked_memory;                         // in this input
  unsigned step;  // the last costly one that it has begun; zero for none
  Outcome outcome;
  Name object;
  Name attribute;
  Name last_call;                    // of those that return values for us to use
  Name refusal;                      // the first object that the library failed on, and why
  Name skip_reasons;                 // a line each
  std::atomic<double> seconds_used;  // of the time limit; repro writes it
  std::atomic<bool> machine_has_failed;
  Name machine_fault;
  std::uint64_t values_digest;
};

std::string text_of(const Status::Name& name);

// The descriptor on which a child of `repro` finds that memory.
inline constexpr int status_descriptor = 3;

Status& status();

// From now on status() is the shared memory, not a private one.
void share_status();

// Records what is being read, for the report of a fault.
void note_object(std::string_view path, std::string_view attribute = {});

void note_call(std::string_view function);

// Adds to the digest by which `repro verify` compares two builds, for a library that has no tool to
// print its values. They must hold no pointer and no padding.
void note_values(Bytes values);

// Reasons take time, so a fuzzer does without them.
void ask_for_reasons();
bool wants_reasons();
// Why the library has just failed. Many calls may fail on a sound file, so this alone is no
// refusal.
void note_error(std::string_view reason);
// Since the current object was begun.
std::string last_reason();
// Makes the last error the input's refusal, unless it has one. Returns `failed`.
Visit note_failure();
// The same, if the visit has failed. Returns it.
inline Visit noted(Visit visit) { return visit == Visit::failed ? note_failure() : visit; }
// Returns `skipped`.
Visit skipped_because(std::string_view reason);
// Before an input.
void clear_notes();

// Ends the process, and with it repro's job, for a cause that is no library's fault.
[[noreturn]] void stop_for_the_machine(const std::exception& cause);

}  // namespace scifuzz
