#include <algorithm>

#include "commands/own_history.h"
#include "commands/verifier.h"
#include "findings/bugs.h"
#include "findings/layout.h"
#include "io/json.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "report/table.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

std::string plain_lines(const State& state, const Subject& subject, std::size_t others = 0) {
  return fmt::format("{}  {}{}\n  {}\n", state.name, printable(subject.path.string()),
                     others == 0 ? "" : fmt::format(" +{}", others), printable(state.detail)) +
         (state.evidence.empty()
              ? ""
              : fmt::format("  evidence: {}\n", printable(state.evidence.string())));
}

Json row_of(const State& state, const Subject& subject) {
  return {{"file", subject.path.string()},
          {"state", state.name},
          {"evidence", state.evidence.string()},
          {"detail", state.detail}};
}

State unless_it_fails(const std::function<State()>& judge) {
  try {
    return judge();
  } catch (const BuildFailed&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    return {"unknown", error.what(), Answer::unknown(error.what())};
  }
}

// Many findings: a table by replay alone, and then the search, once for each bug that is gone.
class Series {
 public:
  Series(const CommonOptions& common, const VerifyOptions& options, std::vector<Subject> subjects)
      : common_(common),
        options_(options),
        verifier_(common, options),
        subjects_(std::move(subjects)),
        fixes_(subjects_.size()) {
    group_by_bug();
  }

  int run() {
    std::optional<OwnHistory> history;
    if (!options_.since.empty()) history.emplace(common_, subjects_[0]);
    const Arguments commits = history ? history->commits_back_to(options_.since) : Arguments{};
    changes_ = replay_all(subjects_, common_,
                          [&](const Subject& one) { return verifier_.patched_flavour(one); });
    show(table_of_changes());
    if (history) show(find_fixes(*history, commits));
    show(count_refused_corpus_files());
    Answers answers;
    for (std::size_t bug = 0; bug < bugs_.size(); ++bug) {
      const std::map<std::size_t, State> states = judge(bugs_[bug]);
      for (const auto& [index, state] : states) answers.add(state.failure);
      options_.json ? print_rows(bug, states) : print_states(states);
    }
    return answers.exit_status();
  }

 private:
  using Members = std::vector<std::size_t>;

  void show(const std::string& text) const {
    if (!options_.json) return print(text);
    for (const std::string_view line : split_lines(text)) tell(std::string(line));
  }

  void group_by_bug() {
    std::vector<Finding> findings;
    std::map<fs::path, std::size_t> by_folder;
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
      const std::optional<Finding>& finding = subjects_[index].finding;
      if (!finding) bugs_.push_back({index});
      if (finding && by_folder.emplace(finding->folder, index).second) findings.push_back(*finding);
    }
    for (const Bug& bug : rank_bugs(findings)) {
      Members& members = bugs_.emplace_back();
      for (const Finding& finding : bug.findings) members.push_back(by_folder.at(finding.folder));
    }
  }

  [[nodiscard]] std::string table_of_changes() const {
    std::map<Change::Kind, std::vector<Row>> by_kind;
    for (std::size_t bug = 0; bug < bugs_.size(); ++bug) {
      for (const std::size_t index : bugs_[bug]) {
        const Subject& subject = subjects_[index];
        const Change& change = changes_[index];
        by_kind[change.kind].push_back({change.name(), std::to_string(bug + 1),
                                        subject.path.filename(),
                                        describe_harm(subject.stored_fault(common_)->result),
                                        subject.finding ? place_of_check(*subject.finding) : "",
                                        change.kind == Change::still_failing ? "" : change.detail});
      }
    }
    std::vector<Row> rows{{"replay", "bug", "finding", "fault", "check in", "now"}};
    Arguments counts;
    for (const auto& [kind, own] : by_kind) {
      rows.insert(rows.end(), own.begin(), own.end());
      counts.push_back(fmt::format("{} {}", own.size(), Change{kind}.name()));
    }
    return fmt::format("{}\n{}.\n\n", format_table(without_empty_columns(rows)),
                       joined(counts, ", "));
  }

  std::string find_fixes(const OwnHistory& history, const Arguments& commits) {
    Members indexes;
    std::vector<Subject> gone;
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
      if (changes_[index].kind != Change::gone) continue;
      indexes.push_back(index);
      gone.push_back(subjects_[index]);
    }
    const std::vector<OwnHistory::Fix> fixes = history.find_fixes(gone, commits);
    std::map<std::pair<std::ptrdiff_t, std::string>, Arguments> oldest_first;
    for (std::size_t place = 0; place < gone.size(); ++place) {
      const OwnHistory::Fix& fix = fixes_[indexes[place]] = fixes[place];
      const auto age = std::find(commits.begin(), commits.end(), fix.commit) - commits.begin();
      oldest_first[{-age, fix.words}].push_back(gone[place].path.filename());
    }
    std::string text;
    for (const auto& [fix, names] : oldest_first)
      text += fmt::format("{}\n  {}\n", printable(fix.second), printable(joined(names, " ")));
    return text.empty() ? "" : "Gone since:\n" + text + '\n';
  }

  std::string count_refused_corpus_files() {
    std::map<fs::path, const Subject*> corpora;
    for (const Subject& subject : subjects_) {
      if (!subject.finding) continue;
      corpora.emplace(subject.campaign().corpus(subject.finding->target), &subject);
    }
    fs::path example;
    for (const auto& [corpus, subject] : corpora) {
      const Verifier::Builds builds = verifier_.builds_for(*subject);
      for (const fs::path& file :
           newly_refused(corpus, subject->finding->target, builds.set, builds.after)) {
        if (refused_++ == 0) example = fs::proximate(file);
      }
    }
    return fmt::format("Corpus files that break no rule and no longer open: {}{}\n\n", refused_,
                       refused_ == 0 ? "" : ", such as " + printable(example.string()));
  }

  std::map<std::size_t, State> judge(const Members& members) {
    const auto left = std::find_if(members.begin(), members.end(), [&](std::size_t index) {
      return changes_[index].kind == Change::still_failing;
    });
    std::map<std::size_t, State> states;
    std::optional<State> searched;
    for (const std::size_t index : members) {
      const Subject& subject = subjects_[index];
      const Change& change = changes_[index];
      states[index] = unless_it_fails([&] {
        if (change.kind == Change::still_failing)
          return state_of_patch({Answer::seen(change.detail), {}, {}, change.file});
        if (left != members.end()) {
          return state_of_patch({{},
                                 {},
                                 Answer::seen("another finding of its bug still fails"),
                                 changes_[*left].file});
        }
        if (change.kind != Change::gone) return verifier_.judge(subject);
        if (!searched) return searched.emplace(verifier_.judge(subject));
        verifier_.require_fault_before(subject);
        return *searched;
      });
    }
    return states;
  }

  void print_rows(std::size_t bug, const std::map<std::size_t, State>& states) const {
    for (const auto& [index, state] : states) {
      Json row = row_of(state, subjects_[index]);
      const std::string& commit = fixes_[index].commit;
      row.update({{"bug", bug + 1},
                  {"replay", changes_[index].name()},
                  {"fixed_by", commit.empty() ? Json() : Json(commit)},
                  {"corpus_refused", refused_}});
      print(json_line_of(row));
    }
  }

  // Findings with one state and its detail share their lines.
  void print_states(const std::map<std::size_t, State>& states) const {
    std::map<std::pair<std::string, std::string>, Members> alike;
    for (const auto& [index, state] : states) {
      if (changes_[index].kind != Change::still_failing)
        alike[{state.name, state.detail}].push_back(index);
    }
    for (const auto& [key, members] : alike)
      print(plain_lines(states.at(members[0]), subjects_[members[0]], members.size() - 1));
  }

  const CommonOptions& common_;
  const VerifyOptions& options_;
  Verifier verifier_;
  std::vector<Subject> subjects_;
  std::vector<Members> bugs_;
  std::vector<Change> changes_;
  std::vector<OwnHistory::Fix> fixes_;
  std::size_t refused_ = 0;
};

}  // namespace

int verify_command(const CommonOptions& common, const VerifyOptions& options) {
  std::vector<Subject> subjects = collect_subjects(common, options.inputs);
  const bool are_stored = std::all_of(subjects.begin(), subjects.end(), [](const Subject& one) {
    return one.finding || one.regression;
  });
  if (!are_stored && !options.since.empty())
    fail("--since takes campaigns, findings and cases; for a file there is `bisect`");
  const bool names_a_campaign =
      std::any_of(options.inputs.paths.begin(), options.inputs.paths.end(),
                  [](const std::string& path) { return Layout{path}.is_a_campaign(); });
  if (are_stored && (names_a_campaign || !options.since.empty()))
    return Series{common, options, std::move(subjects)}.run();

  Verifier verifier{common, options};
  return for_each_subject(subjects, [&](const Subject& subject) {
    const State state = verifier.judge(subject);
    print(options.json ? json_line_of(row_of(state, subject)) : plain_lines(state, subject));
    return state.failure;
  });
}

}  // namespace scifuzz::repro
