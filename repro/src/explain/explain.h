#pragma once

#include <optional>
#include <span>

#include "explain/cause.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// The seeds of the target, and of those whose files are built alike.
std::vector<fs::path> valid_files_for(const Build& build, const std::string& target);

struct ExplainOptions {
  Seconds time;
  Bytes ancestor = {};  // a valid file that the input was made from, if one is known
  // A fuzzer's input is damaged in many ways. With this, the explanation may be of a copy in which
  // the damage that the fault does not need has been undone.
  bool may_simplify = false;
};

struct CauseSearch {
  std::optional<Explanation> found = {};
  bool ran_out_of_time = false;           // before it had found one, or had tried all that it can
  std::optional<Buffer> valid_file = {};  // that shows the fault: the input, or a mended copy
  // Where no copy reads: a breach without which the fault is gone, or the first one of a file that
  // is refused. It has no mended file.
  std::optional<Explanation> unmended = {};

  // The one of those that has a cause.
  [[nodiscard]] const std::optional<Explanation>& explanation() const {
    return found ? found : unmended;
  }
};
CauseSearch explain(const Fault& fault, std::span<Executor> executors,
                    const ExplainOptions& options);

}  // namespace scifuzz::repro
