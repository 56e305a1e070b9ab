#pragma once

#include "conform/examiner.h"

namespace scifuzz::repro {

struct Scoreboard {
  struct Line {
    std::string feature;
    std::string about;
    std::string file;           // empty for a random one that is not kept
    std::vector<Score> scores;  // for each reader
    std::string surprise = {};  // to the list of expected failures
  };

  std::string format;
  Arguments readers;  // their commands, until they have named themselves
  std::vector<Line> lines = {};
  bool has_expected_failures = false;

  [[nodiscard]] bool fails(const Line& line, const Score& score) const {
    return has_expected_failures ? !line.surprise.empty() : score.is_a_failure();
  }

  [[nodiscard]] std::string table() const;
  [[nodiscard]] std::string json_lines() const;
  [[nodiscard]] std::string junit_xml() const;
  [[nodiscard]] std::string html() const;

 private:
  [[nodiscard]] std::string totals(std::size_t reader) const;
};

}  // namespace scifuzz::repro
