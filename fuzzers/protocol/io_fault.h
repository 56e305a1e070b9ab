// How repro asks its launcher to run a command with a fault in its I/O, and what comes back.
#pragma once

#include <cstdint>

namespace scifuzz {

// Then come the input file, the output's folder, a file that holds an IoTrial, and the command.
inline constexpr const char* io_fault_flag = "--fail-io";

struct IoFault {
  enum Side : std::uint8_t { reads, writes };

  Side side = reads;
  bool lasts = false;        // from then on
  std::uint64_t number = 0;  // of the call, from 1. With 0 they are only counted
};

// The launcher changes it in place, so that it outlives a kill.
struct IoTrial {
  IoFault fault;
  std::uint64_t reads = 0;
  std::uint64_t writes = 0;
  bool has_mapped = false;  // either file into memory, where no call can be made to fail
  int setup_error = 0;

  [[nodiscard]] std::uint64_t calls(IoFault::Side side) const {
    return side == IoFault::reads ? reads : writes;
  }
};

}  // namespace scifuzz
