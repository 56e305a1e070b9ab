#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/files.h"

namespace scifuzz::repro {

// How far one target had come at one moment of one run.
struct HistoryPoint {
  std::int64_t run_started = 0;  // Unix times
  std::int64_t time = 0;
  std::string target;
  std::uint64_t executions = 0;
  std::uint64_t edges = 0;
};

// Each run appends to a file of its own, so that campaigns can share a folder.
class HistoryWriter {
 public:
  explicit HistoryWriter(const fs::path& folder);
  void append(const std::string& target, std::uint64_t executions, std::uint64_t edges) const;

 private:
  std::int64_t started_;
  fs::path file_;
};

// The points of all runs, by time.
std::vector<HistoryPoint> read_history(const fs::path& folder);

}  // namespace scifuzz::repro
