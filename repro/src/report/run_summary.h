#pragma once

#include <map>
#include <string>
#include <vector>

#include "verdict/verdict.h"

namespace scifuzz::repro {

// The results of many replays by bug, and the count of each verdict.
class RunSummary {
 public:
  // `source` says where the result came from, such as a file's name.
  void add(const std::string& source, const Result& result);

  // A further fault of a result that has been added.
  void add_fault(const std::string& source, Verdict verdict, const std::string& signature);

  [[nodiscard]] std::string text(std::size_t sources_listed = std::string::npos) const;

 private:
  std::map<Verdict, std::size_t> verdicts_;
  std::map<std::pair<Verdict, std::string>, std::map<std::string, std::vector<std::string>>>
      groups_;
};

}  // namespace scifuzz::repro
