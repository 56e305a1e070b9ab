#pragma once

#include <optional>
#include <string>

#include "findings/finding.h"
#include "report/evidence.h"

namespace scifuzz::repro {

struct Evidence {
  bool was_sought = false;
  std::optional<StockRun> stock_run;
  std::optional<StandaloneProgram> program;
};

// The text of a finding's report.md. There is no evidence until the finding has been through the
// minimizer.
std::string markdown_report(const Finding& finding, Bytes minimized, const Evidence& evidence = {});

// The command that replays a file as the finding was replayed, after the program's name.
std::string replay_arguments(const Finding& finding, const fs::path& file);

}  // namespace scifuzz::repro
