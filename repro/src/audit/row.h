#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "io/json.h"

namespace scifuzz::repro {

// What `audit` says of one file.
struct AuditRow {
  enum class State { intact, damaged, unverified, other };
  static constexpr std::array<std::string_view, 4> state_names{"intact", "damaged", "unverified",
                                                               "other"};
  static constexpr std::size_t most_listed = 1000;

  struct Remark {
    std::string kind;
    std::string object;
    std::string cause;
  };

  std::string file = {};
  std::uint64_t size = 0;
  std::string format = {};
  std::vector<Remark> faults = {};
  std::vector<Remark> lacks = {};
  std::vector<std::string> notes = {};  // which do not change its state
  std::vector<std::string> readable = {};
  std::uint64_t unlisted = 0;  // remarks and readable arrays beyond the limit
  std::string remedy = {};     // a command, with {} for the file
  std::uint64_t data_bytes = 0;
  std::uint64_t checksummed_bytes = 0;
  bool needs_other_files = false;

  [[nodiscard]] State state() const;
  // The remarks that decide it.
  [[nodiscard]] const std::vector<Remark>& reasons() const {
    return faults.empty() ? lacks : faults;
  }

  [[nodiscard]] Json json() const;
  // Of a row whose file was named {}. Throws for text that is damaged.
  static AuditRow from_json(const std::string& text);
  [[nodiscard]] std::string plain_lines() const;
  [[nodiscard]] std::string csv_line() const;
  static std::string csv_heading();

 private:
  [[nodiscard]] std::string cause() const;
  [[nodiscard]] std::string command() const;
};

}  // namespace scifuzz::repro
