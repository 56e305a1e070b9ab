#pragma once

#include <string>

#include "findings/finding.h"

namespace scifuzz::repro {

// The text of a finding's report.md.
std::string markdown_report(const Finding& finding, Bytes minimized);

// The cause, the structure that it lies in, and the source where it is decoded and fails, as plain
// text.
std::string cause_text(const Diagnosis& diagnosis);

// The command that replays a file as the finding was replayed, after the program's name.
std::string replay_arguments(const Finding& finding, const fs::path& file);

}  // namespace scifuzz::repro
