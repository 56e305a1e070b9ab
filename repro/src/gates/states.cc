#include "gates/states.h"

#include "builds/catalogue.h"
#include "io/error.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

// Groups are compared, so that a refactored caller does not count as a change.
State state_of_case(const Case& regression, const Behaviour& expected, const Result& now) {
  const bool is_refused = now.verdict == Verdict::rejected;
  const bool is_instrumented = now.capabilities && now.capabilities->is_instrumented;
  const std::string change = fmt::format("was {}, now {}{}", expected.describe(),
                                         Behaviour{now.verdict, now.signature}.describe(),
                                         is_refused ? ": " + now.refusal : "");
  if (is_finding(now.verdict)) {
    if (!is_finding(expected.verdict)) return {"regressed", change, Answer::seen()};
    const bool is_same = is_instrumented ? is_in_group_of(now, expected.verdict, expected.signature)
                                         : now.verdict == expected.verdict;
    return is_same ? State{"still-failing", now.signature, Answer::absent()}
                   : State{"changed", change, Answer::seen()};
  }
  if (!is_instrumented) {
    const bool is_valgrind = now.capabilities && now.capabilities->flavour.ends_with("+valgrind");
    return {"skipped", is_valgrind ? "not seen, but valgrind cannot show that it is gone"
                                   : "not seen, but these libraries are not instrumented"};
  }
  // A round trip's file is valid.
  if (is_refused && expected.verdict != now.verdict && format_of(regression.target).takes_recipes)
    return {"unread", change, Answer::seen()};
  if (!is_finding(expected.verdict)) return {"fixed", "as recorded", any_fault(now)};
  const Answer left = same_fault({expected.verdict, expected.signature}, now);
  return left.is_absent() ? State{"fixed", change, left}
                          : State{"skipped", "not seen, but " + left.text()};
}

State state_of_patch(const PatchEvidence& evidence) {
  for (const auto& [name, answer] : {std::pair{"still-failing", evidence.fault},
                                     {"breaks-valid-files", evidence.breakage},
                                     {"incomplete", evidence.near_faults}}) {
    if (answer.is_seen()) return {name, answer.text(), answer, evidence.file};
  }
  for (const Answer& answer : {evidence.fault, evidence.breakage, evidence.near_faults}) {
    if (answer.is_unknown()) fail("{}", answer.text());
  }
  return {"fixed", {}, Answer::absent()};
}

Answer wrong_value_in(const fs::path& file, const std::vector<Checked>& readings) {
  Answers answers;
  for (const Checked& checked : readings) {
    answers.add(checked.damage.empty() || is_finding(checked.result.verdict)
                    ? any_fault(checked.result)
                    : Answer::unknown(file.string() + " is rejected, so nothing was judged in it"));
  }
  // The last library knows best what its data are.
  const Checked& last = readings.back();
  if (last.damage.empty() && !last.is_judged() && !last.skipped.empty())
    answers.add(
        Answer::unknown("no value could be compared, so nothing was judged in " + file.string()));
  return answers.sum();
}

Answer damage_in(const AuditRow& row) {
  if (row.state() == AuditRow::State::intact) return Answer::absent();
  return row.state() == AuditRow::State::damaged ? Answer::seen()
                                                 : Answer::unknown(row.file + " is unverified");
}

Answers failures_in(const Scoreboard& board) {
  Answers answers;
  for (std::size_t reader = 0; reader < board.readers.size(); ++reader) {
    bool has_values = false;
    bool is_always_right = true;  // The features that were chosen may have no values.
    for (const Scoreboard::Line& line : board.lines) {
      const Score& score = line.scores[reader];
      if (board.fails(line, score)) answers.add(Answer::seen());
      has_values = has_values || score.has_values;
      is_always_right = is_always_right && score.mark == Mark::right;
    }
    answers.add(
        has_values || is_always_right
            ? Answer::absent()
            : Answer::unknown(board.readers[reader] +
                              " gives no value in any of these files, so it was not judged"));
  }
  return answers;
}

}  // namespace scifuzz::repro
