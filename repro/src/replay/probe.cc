#include "replay/probe.h"

#include "builds/catalogue.h"
#include "replay/checked.h"
#include "replay/recipes.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds time_to_start{0.5};

ReplayOptions options_for(const Fault& fault) {
  const Result& shown = fault.result;
  return {.limits = fault.limits,
          .check_leaks = shown.verdict == Verdict::leak,
          .file_name = fault.file_name,
          .sought = shown.verdict == Verdict::wrong_value ? shown.signature : "",
          .tells_refusals = true};
}

}  // namespace

bool Fault::is_shown_by(const Result& other) const {
  // A trial that was given up has no stack.
  if (other.verdict == Verdict::timeout && other.stack.empty())
    return result.verdict == other.verdict;
  return is_in_group_of(other, result.verdict, result.signature);
}

bool Fault::is_of_a_damaged_file() const {
  return !needs_check && !format_of(target).takes_recipes;
}

std::optional<Fault> Probe::find_fault(const Arguments& targets, Bytes input,
                                       const Limits& limits) {
  std::optional<Fault> gravest;
  const auto consider = [&](const std::string& target, const Result& result, bool needs_check) {
    if (!is_finding(result.verdict) || (gravest && gravest->result.verdict <= result.verdict))
      return;
    gravest = {target, {input.begin(), input.end()}, result, limits, needs_check};
  };
  if (build_.is_a_harness()) {
    consider(targets.back(), replayer_.replay(targets.back(), input, {limits}), false);
    return gravest;
  }
  Arguments read_by;
  for (const std::string& target : targets) {
    const Result result = replayer_.replay(target, input, {limits});
    consider(target, result, false);
    if (reads(result) && !format_of(target).name.empty()) read_by.push_back(target);
  }
  // A library that builds on another takes its files, whoever wrote them.
  for (const std::string& target :
       gravest || targets.size() != 1 ? Arguments{} : related_targets(targets[0])) {
    if (target == targets[0] || !build_.has_replayer(target)) continue;
    const Result result = replayer_.replay(target, input, {.limits = limits, .check_leaks = false});
    consider(target, result, false);
  }
  for (const std::string& target : read_by) {
    if (!gravest) consider(target, check(target, input, {}), true);
  }
  return gravest;
}

Result Probe::replay(const Fault& fault, Bytes input) {
  if (fault.needs_check) return check(fault.target, input, fault.result.signature);
  return replayer_.replay(fault.target, input, options_for(fault));
}

bool Probe::sees(Fault& fault) {
  Fault brief = fault;
  const bool hangs = fault.result.verdict == Verdict::timeout;
  if (hangs) brief.limits.time = std::min(fault.limits.time, Seconds{2});
  Result result = replay(brief, fault.input);
  if (!fault.is_shown_by(result)) return false;
  fault.result = std::move(result);
  return true;
}

void Probe::prefer_recipe(Fault& fault) {
  if (!format_of(fault.target).takes_recipes) return;
  Fault written = fault;
  written.input = recipe_of(fault.input);
  if (sees(written)) fault = std::move(written);
}

ReplayOptions Probe::brief_options(const Fault& fault, Seconds patience) const {
  ReplayOptions options = options_for(fault);
  options.allocation_limit = fault.result.allocation_limit;
  options.wants_report = false;
  // A whole program takes its time to start, and a reader may hang without using the processor.
  options.give_up_after = build_.is_a_harness() ? patience + time_to_start : patience;
  if (replayer_.has_reader())
    options.limits.time = std::min(options.limits.time, patience + time_to_start);
  return options;
}

Result Probe::try_briefly(const Fault& fault, Bytes input, Seconds patience, bool screens) {
  if (fault.needs_check) return replay(fault, input);
  ReplayOptions options = brief_options(fault, patience);
  if (screens) options.screens_for = &fault.result;
  return replayer_.replay(fault.target, input, options);
}

bool Probe::can_screen_for(const Fault& fault, Seconds patience) {
  return !fault.needs_check && replayer_.screened(fault.target, fault.input, fault.result,
                                                  brief_options(fault, patience));
}

Result Probe::check(const std::string& target, Bytes input, const std::string& sought) {
  const ScratchFolder folder;
  write_file(folder / "input", input);
  Checked checked = check_file(tools_, folder / "input", {target}).at(0);
  for (const Checked::Remark& wrong : checked.wrong) {
    if (wrong.signature == sought) checked.result.signature = sought;
  }
  if (reads(checked.result) && !checked.is_judged()) checked.result.verdict = Verdict::skipped;
  return checked.result;
}

std::vector<Probe> make_probes(const Build& build, unsigned jobs, const ReaderCommand& reader) {
  std::vector<Probe> probes;
  while (probes.size() < jobs) probes.emplace_back(build, reader);
  return probes;
}

}  // namespace scifuzz::repro
