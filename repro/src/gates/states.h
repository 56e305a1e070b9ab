// From evidence to a state. None of these runs anything.
#pragma once

#include "audit/row.h"
#include "conform/scoreboard.h"
#include "findings/case.h"
#include "replay/checked.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

struct State {
  std::string name;
  std::string detail = {};
  Answer failure = {};
  fs::path evidence = {};
};

// `test`. A case that is skipped is unknown.
State state_of_case(const Case& regression, const Behaviour& expected, const Result& now);

// `verify` asks these in turn, until one is seen.
struct PatchEvidence {
  Answer fault;        // in its own file, where it has been reproduced without the patch
  Answer breakage;     // of valid files
  Answer near_faults;  // in files like its own
  fs::path file;       // in which one is seen
};
// Throws the reason where the patch cannot be judged.
State state_of_patch(const PatchEvidence& evidence);

Answer wrong_value_in(const fs::path& file, const std::vector<Checked>& readings);
Answer damage_in(const AuditRow& row);
Answers failures_in(const Scoreboard& board);

}  // namespace scifuzz::repro
