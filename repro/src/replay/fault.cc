#include "replay/fault.h"

#include "builds/catalogue.h"
#include "exec/recipes.h"
#include "replay/checked.h"
#include "validate/validation.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds time_to_start{0.5};

Result check(Executor& executor, const std::string& target, Bytes input,
             const std::string& sought) {
  const ScratchFolder folder;
  write_file(folder / "input", input);
  Checked checked = check_file(executor, folder / "input", {target}, archive_limits).at(0);
  for (const Checked::Remark& wrong : checked.wrong) {
    if (wrong.signature == sought) checked.result.signature = sought;
  }
  return reads(checked.result) && !checked.is_judged() ? Result{Verdict::skipped} : checked.result;
}

Execution brief_trial(const Fault& fault, const Executor& executor, Bytes file, Seconds patience) {
  Execution trial = fault.execution(file);
  trial.request.allocation_limit = fault.result.allocation_limit;
  trial.wants_report = false;
  // A whole program takes its time to start, and a reader may hang without using the processor.
  trial.give_up_after = executor.build().is_a_harness() ? patience + time_to_start : patience;
  if (executor.has_reader())
    trial.limits.time = std::min(trial.limits.time, patience + time_to_start);
  return trial;
}

// A leak shows after the last step, and only in the sanitizer's heap.
void make_screened(const Fault& fault, Execution& trial) {
  trial.request.stays = fault.result.verdict != Verdict::leak;
  trial.request.step = trial.request.stays ? fault.result.step : 0;
}

}  // namespace

bool Fault::is_shown_by(const Result& other) const {
  if (is_a_refusal()) return is_refused(other) && other.refusal == result.refusal;
  // A trial that was given up has no stack.
  if (other.verdict == Verdict::timeout && other.stack.empty())
    return result.verdict == other.verdict;
  return is_in_group_of(other, result.verdict, result.signature);
}

bool Fault::is_of_a_damaged_file() const {
  return !needs_check && !format_of(target).takes_recipes;
}

Execution Fault::execution(Bytes file) const {
  const bool is_a_wrong_value = result.verdict == Verdict::wrong_value;
  // A round trip goes on to the known wrong values, which would hide whether its crash is gone.
  const bool seeks = is_a_wrong_value || format_of(target).takes_recipes;
  return {.target = target,
          .input = file,
          .limits = limits,
          .request = {.check_leaks = result.verdict == Verdict::leak,
                      .sought = seeks ? result.signature : ""},
          .file_name = file_name,
          .tells_refusals = true,
          .compares_values = is_a_wrong_value};
}

Result Fault::run(Executor& executor, Bytes file) const {
  return needs_check ? check(executor, target, file, result.signature)
                     : executor.run(execution(file));
}

bool Fault::reproduce(Executor& executor) {
  Execution brief = execution(input);
  if (result.verdict == Verdict::timeout) brief.limits.time = std::min(limits.time, Seconds{2});
  // Under a higher limit than a crash needs, the input may take seconds to fill the memory.
  const bool needs_a_limit = is_fatal(result.verdict) && result.allocation_limit < limits.memory;
  if (needs_a_limit && !executor.has_reader())
    brief.request.allocation_limit = result.allocation_limit;
  Result now = needs_check ? run(executor, input) : executor.run(brief);
  if (brief.request.allocation_limit != 0 && !is_shown_by(now)) now = run(executor, input);
  if (!is_shown_by(now)) return false;
  result = std::move(now);
  return true;
}

void Fault::prefer_recipe(Executor& executor) {
  if (!format_of(target).takes_recipes) return;
  Fault written = *this;
  written.input = recipe_of(input);
  if (written.reproduce(executor)) *this = std::move(written);
}

Result Fault::try_briefly(Executor& executor, Bytes file, Seconds patience, bool screens) const {
  if (needs_check) return run(executor, file);
  Execution trial = brief_trial(*this, executor, file, patience);
  if (screens) make_screened(*this, trial);
  return executor.run(trial);
}

std::optional<Result> Fault::screen(Executor& executor, Execution& trial) const {
  // Without the sanitizer's checks, one input could spoil the heap for all that follow.
  if (needs_check || is_a_refusal() || executor.build().is_a_harness() ||
      !executor.capabilities().detects.contains(Verdict::crash) ||
      trial.request.allocation_limit == 0 || result.verdict == Verdict::timeout ||
      result.verdict == Verdict::out_of_memory)
    return {};
  Execution screened = trial;
  make_screened(*this, screened);
  Result shown = executor.run(screened);
  if (!is_in_group_of(shown, result.verdict, result.signature)) return {};
  trial = screened;
  return shown;
}

bool Fault::can_be_screened(Executor& executor, Seconds patience) const {
  Execution trial = brief_trial(*this, executor, input, patience);
  return screen(executor, trial).has_value();
}

std::optional<Fault> find_fault(Executor& executor, const Arguments& targets, Bytes input,
                                const Limits& limits) {
  std::optional<Fault> gravest;
  const auto consider = [&](const std::string& target, const Result& result, bool needs_check) {
    if (is_finding(result.verdict) && (!gravest || result.verdict < gravest->result.verdict))
      gravest = {target, {input.begin(), input.end()}, result, limits, needs_check};
  };
  if (executor.build().is_a_harness()) {
    consider(targets.back(), executor.run({targets.back(), input, limits}), false);
    return gravest;
  }
  Arguments read_by;
  for (const std::string& target : targets) {
    const Result result = executor.run({target, input, limits});
    consider(target, result, false);
    // `check` takes long on a large file, and is for valid ones.
    const bool is_damaged = is_refused(result) && validate(input, format_of(target)).state(false) ==
                                                      Validation::State::invalid;
    if (reads(result) && !is_damaged && !format_of(target).name.empty()) read_by.push_back(target);
  }
  // A library that builds on another takes its files, whoever wrote them.
  for (const std::string& target :
       gravest || targets.size() != 1 ? Arguments{} : related_targets(targets[0])) {
    if (target != targets[0] && executor.build().has_replayer(target))
      consider(target, executor.run({target, input, limits, {.check_leaks = false}}), false);
  }
  for (const std::string& target : read_by) {
    if (!gravest) consider(target, check(executor, target, input, {}), true);
  }
  return gravest;
}

}  // namespace scifuzz::repro
