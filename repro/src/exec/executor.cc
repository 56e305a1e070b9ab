#include "exec/executor.h"

#include <algorithm>

#include "base/temporary_folder.h"
#include "builds/catalogue.h"
#include "exec/recipes.h"
#include "io/error.h"
#include "io/text.h"
#include "process/machine.h"
#include "protocol/allocation_sizes.h"
#include "protocol/witness.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {
namespace {

// Leaks add up.
constexpr unsigned most_inputs_a_process = 200;

// Some crashes need one allocation to fail and an earlier one to succeed. A large file has every
// right to large allocations.
std::vector<std::uint64_t> allocation_limits(const Execution& execution) {
  const Limits& limits = execution.limits;
  if (execution.request.allocation_limit != 0) return {execution.request.allocation_limit};
  if (execution.input.size() > mebibyte && !limits.as_on_oss_fuzz) return {limits.memory};
  return {fuzzing_allocation_limit, std::min(256 * mebibyte, limits.memory), limits.memory};
}

}  // namespace

Capabilities Executor::capabilities() const {
  using enum Verdict;
  if (has_reader() || !build_.is_instrumented()) return {build_.flavour()};
  Capabilities own{build_.flavour(), true, {wrong_value, timeout, out_of_memory}};
  if (build_.sanitizer == "address") own.detects.insert({crash, leak});
  if (build_.sanitizer == "undefined") own.detects.insert(undefined);
  if (build_.has_asserts()) own.detects.insert(assertion);
  return own;
}

Result Executor::run(const Execution& execution) {
  const RunRequest& request = execution.request;
  const bool is_for_a_tool = !request.verb.empty();
  const bool writes_files =
      !is_for_a_tool && (has_reader() || format_of(execution.target).takes_recipes);
  if (writes_files && !std::exchange(has_seen_room_, true)) {
    require_generous_ulimits(execution.limits, !has_reader());
    require_room_in_temporary_folder();
  }
  Result result = is_for_a_tool           ? run_on_tool(execution)
                  : has_reader()          ? run_on_reader(execution)
                  : build_.is_a_harness() ? run_on_harness(execution)
                                          : run_on_target(execution);
  if (writes_files && is_finding(result.verdict)) require_room_in_temporary_folder();
  if (result.verdict == Verdict::skipped || request.step) return result;
  std::set<Verdict>& detects = result.capabilities.emplace(capabilities()).detects;
  if (!request.check_leaks || is_for_a_tool) detects.erase(Verdict::leak);
  if (request.mutes || !request.ignored.empty()) detects.erase(Verdict::wrong_value);
  if (request.allocation_limit != 0) detects.clear();
  return result;
}

bool Executor::restart() {
  if (reader_) return reader_->restart();
  for (auto& [key, lane] : lanes_) lane.child.reset();
  return std::exchange(has_shared_a_process_, false);
}

Run Executor::ask(const fs::path& program, AllocationStacks stacks, const Execution& execution,
                  RunRequest request, const Child::Sink& on_output) {
  const Limits& limits = execution.limits;
  request.edition = limits.edition;
  const std::tuple key{program, limits.memory, stacks, request.stays};
  if (!lanes_.contains(key)) {
    Environment environment = sanitizer_environment(limits.memory);
    // With fewer than two frames the sanitizer takes every leak for the dynamic linker's. Installed
    // libraries have no frame pointers.
    environment["ASAN_OPTIONS"] += stacks == AllocationStacks::none
                                       ? ":malloc_context_size=0:detect_leaks=0"
                                   : stacks == AllocationStacks::brief ? ":malloc_context_size=2"
                                   : build_.is_installed()             ? ":fast_unwind_on_malloc=0"
                                                                       : "";
    lanes_.try_emplace(key, Worker{program, environment});
  }
  Lane& lane = lanes_.at(key);
  Job job{words_of(request),
          execution.input,
          execution.copy != nullptr ? &execution.copy->file() : nullptr,
          on_output,
          execution.on_event,
          true,
          execution.give_up_after,
          request.verb == "dump" || request.verb == "audit"};  // A large file may take any time.
  if (build_.uses_valgrind() && request.verb.empty())
    return valgrinds_.try_emplace(execution.target, build_, execution.target)
        .first->second.run(lane.worker, job, limits);
  if (!request.stays) return run_capped(lane.worker, job, limits);

  const Descriptor input = request.path.empty() ? memory_file(execution.input) : Descriptor{};
  if (input) request.path = fmt::format("/proc/{}/fd/{}", getpid(), input.get());
  const std::string words = joined(words_of(request), {"\0", 1}) + std::string(2, '\0');
  job.input = as_bytes(words);
  if (!lane.child) lane.child.emplace(lane.worker, words_of({.stays = true}), true);
  Run run = lane.child->await(job, limits);
  has_shared_a_process_ = lane.child->jobs() > 1;
  if (!run.finished || lane.child->jobs() == most_inputs_a_process) lane.child.reset();
  return run;
}

Result Executor::run_on_tool(const Execution& execution) {
  RunRequest request = execution.request;
  request.time_limit = execution.limits.time;
  std::optional<ScratchFolder> folder;
  if (request.path.empty()) write_file(request.path = folder.emplace() / "input", execution.input);
  std::string output;
  if (!tools_.contains(execution.target)) tools_[execution.target] = build_.tool(execution.target);
  const Run run = ask(tools_[execution.target], AllocationStacks::none, execution, request,
                      [&](std::string_view text) {
                        if (execution.on_output) execution.on_output(text);
                        if (output.size() < execution.most_output) output += text;
                      });
  Result result = classify(run, *build_.symbolizer);
  result.output = std::move(output);
  return result;
}

Result Executor::run_on_reader(const Execution& execution) {
  if (!reader_)
    reader_ = std::make_unique<Reader>(reader_command_, execution.limits, *build_.symbolizer);
  Result result = reader_->read(execution);
  if (!execution.compares_values || result.verdict != Verdict::ok) return result;
  result.signature =
      difference_from_library(*this, execution.target, execution.input, result.output);
  if (!result.signature.empty()) result.verdict = Verdict::wrong_value;
  return result;
}

Result Executor::run_on_harness(const Execution& execution) {
  if (!harness_) harness_ = std::make_unique<Harness>(build_);
  Result result = harness_->run(execution);
  if (!execution.tells_refusals || result.verdict != Verdict::ok ||
      !build_.has_replayer(execution.target))
    return result;
  const Result ours = run_under_rising_limits({execution.target,
                                               execution.input,
                                               execution.limits,
                                               {.check_leaks = false},
                                               execution.give_up_after},
                                              AllocationStacks::brief);
  if (ours.verdict == Verdict::rejected) result.verdict = ours.verdict;
  result.counts = ours.counts;
  return result;
}

Result Executor::run_on_target(const Execution& execution) {
  const std::string& target = execution.target;
  const bool has_target = std::any_of(build_.targets.begin(), build_.targets.end(),
                                      [&](const Target& built) { return built.name == target; });
  if (!has_target && build_.is_installed() && format_of(target).recognizes != nullptr)
    return {.verdict = Verdict::skipped};  // The prefix lacks its library.
  // A damaged witness is the user's error, and no crash of the target.
  if (format_of(target).takes_recipes && is_witness(execution.input)) {
    const std::string owner = parse_witness(execution.input).text("target");
    if (owner != target) fail("the file is a witness of {}, and not of {}", owner, target);
  }
  // Recording where each block was allocated takes a quarter of the time. Only a leak's signature
  // and the report of a heap error need it.
  if (execution.request.step && execution.request.check_leaks)
    return run_under_rising_limits(execution, AllocationStacks::whole);
  Result result = run_under_rising_limits(execution, AllocationStacks::brief);
  const bool needs_stacks =
      result.verdict == Verdict::leak ||
      (execution.wants_report && contains(result.report, "allocated by thread"));
  if (!needs_stacks || build_.uses_valgrind()) return result;
  Execution again = execution;
  again.request.allocation_limit = result.allocation_limit;
  return run_under_rising_limits(again, AllocationStacks::whole);
}

Result Executor::run_under_rising_limits(const Execution& execution, AllocationStacks stacks) {
  const std::uint64_t cap = execution.limits.memory;
  const fs::path program = build_.program(execution.target, "replay");
  RunRequest request = execution.request;
  Result result;
  std::optional<Result> fatal;
  std::uint64_t refused = 0;
  for (const std::uint64_t limit : allocation_limits(execution)) {
    if (limit < refused) continue;  // It would refuse the same allocations.
    request.allocation_limit = limit;
    std::string output;
    const Run run = ask(program, stacks, execution, request, [&](std::string_view text) {
      if (format_of(execution.target).takes_recipes) output += text;
    });
    refused = run.smallest_refused_allocation;
    result = classify(run, *build_.symbolizer);
    take_evidence(output, result);
    const bool was_as_under_the_cap = refused == 0 || refused > cap;
    result.allocation_limit = was_as_under_the_cap ? cap : limit;
    if (is_fatal(result.verdict)) fatal = result;
    if (was_as_under_the_cap || (fatal && execution.limits.as_on_oss_fuzz)) break;
  }
  return fatal.value_or(result);
}

Result run_tool(Executor& executor, const std::string& library, const std::string& verb,
                Bytes content, const Limits& limits) {
  return executor.run({.target = library,
                       .input = content,
                       .limits = limits,
                       .request = {verb},
                       .most_output = unlimited});
}

}  // namespace scifuzz::repro
