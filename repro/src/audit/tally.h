#pragma once

#include <map>

#include "audit/row.h"
#include "io/progress.h"

namespace scifuzz::repro {

// Counts an audit's rows, for its progress, its summary and its exit status.
class Tally {
 public:
  Tally(std::uint64_t files, std::uint64_t bytes) : all_{files, bytes} {}

  void add(const AuditRow& row, bool is_from_before);

  // `under_way` are the bytes that have been read of unfinished files.
  [[nodiscard]] std::string progress(std::uint64_t under_way) const;
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::uint64_t count(AuditRow::State state) const {
    return states_[static_cast<std::size_t>(state)];
  }

 private:
  struct Amount {
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
  };

  Amount all_;
  Amount read_;
  Amount from_before_;
  std::array<std::uint64_t, 4> states_{};
  std::map<std::pair<AuditRow::State, std::string>, std::uint64_t> kinds_;
  std::uint64_t intact_data_ = 0;
  std::uint64_t intact_checksummed_ = 0;
  Clock::time_point started_ = Clock::now();
};

}  // namespace scifuzz::repro
