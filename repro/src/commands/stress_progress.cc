#include "commands/stress_progress.h"

#include "io/text.h"
#include "process/interrupt.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

StressProgress::StressProgress(const StressOptions& options, std::string noun)
    : answers("no " + noun + " was tried"), options_(options), noun_(std::move(noun)) {}

void StressProgress::go_through(const std::vector<fs::path>& files,
                                const std::function<void(const fs::path&)>& stress) {
  try {
    for (const fs::path& file : files) {
      is_cut_short = is_cut_short || is_time_up();
      if (!is_cut_short) stress(file);
    }
  } catch (const Interrupted&) {
    print_summary();
    fail("interrupted; the results are of the {}s that were tried", noun_);
  }
  print_summary();
  if (is_cut_short) tell(fmt::format("repro: --time was up, so not every {} was tried", noun_));
}

void StressProgress::print_summary() const {
  constexpr std::size_t rows_listed = 5;
  if (!options_.json) print(summary_.text(rows_listed));
}

void StressProgress::start_clock() {
  if (!started_) started_ = Clock::now();
}

bool StressProgress::is_time_up() const {
  return options_.seconds > 0 && started_ && since(*started_) >= Seconds{options_.seconds};
}

void StressProgress::show(const Row& row, const Result& result) {
  const bool is_skipped = result.verdict == Verdict::skipped && !row.detail.empty();
  const std::string text =
      fmt::format("{}: {}{}{}", row.kept.empty() ? row.file.string() : row.kept, row.variant,
                  row.detail.empty() ? "" : "; ", row.detail);
  summary_.add(text, result);
  answers.add(is_skipped ? Answer::unknown(text) : any_fault(result));
  if (is_finding(result.verdict) && announced_.insert(result.signature).second)
    tell(fmt::format("new: {}: {}", row.variant, result.signature));
  if (!options_.json) return;
  Json line{{"file", row.file.string()},
            {"target", row.target},
            {"verdict", name_of(result.verdict)},
            {"signature", result.signature},
            {"variant", row.variant}};
  if (is_finding(result.verdict)) line["group"] = group_of(result.verdict, result.signature);
  if (result.verdict == Verdict::rejected) line["reason"] = result.refusal;
  if (!row.detail.empty()) line[is_skipped ? "reason" : "difference"] = row.detail;
  if (!row.kept.empty()) line["kept"] = row.kept;
  print(json_line_of(line));
}

}  // namespace scifuzz::repro
