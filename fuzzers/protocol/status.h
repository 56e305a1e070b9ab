#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "protocol/outcome.h"

namespace scifuzz {

// Memory that a target shares with `repro`. It outlives a crash, and no text that a library prints
// can forge it.
struct Status {
  using Name = std::array<char, 2048>;

  std::atomic<std::uint64_t> executions;
  std::atomic<std::uint64_t> opened;
  std::atomic<int> fuzzing_pid;
  std::atomic<bool> running;  // an input, as opposed to the engine's own work
  std::atomic<bool> finished;
  std::uint64_t smallest_refused_allocation;  // zero for none
  bool lacked_memory;                         // in this input
  Outcome outcome;
  Name object;
  Name attribute;
};

// The descriptor on which a child of `repro` finds that memory.
inline constexpr int status_descriptor = 3;

Status& status();

// From now on status() is the shared memory, not a private one.
void share_status();

// Records what is being read, for the report of a fault.
void note_object(std::string_view path, std::string_view attribute = {});

}  // namespace scifuzz
