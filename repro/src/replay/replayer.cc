#include "replay/replayer.h"

#include <algorithm>
#include <optional>

#include "base/temporary_folder.h"
#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"
#include "process/machine.h"
#include "protocol/allocation_sizes.h"
#include "protocol/witness.h"
#include "replay/recipes.h"
#include "replay/second_opinion.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

// Some crashes need one allocation to fail and an earlier one to succeed. A large file has every
// right to large allocations.
std::vector<std::uint64_t> allocation_limits(Bytes input, const ReplayOptions& options) {
  const Limits& limits = options.limits;
  if (options.allocation_limit != 0) return {options.allocation_limit};
  if (input.size() > mebibyte && !limits.as_on_oss_fuzz) return {limits.memory};
  return {fuzzing_allocation_limit, std::min(256 * mebibyte, limits.memory), limits.memory};
}

bool was_as_under_the_cap(const Run& run, const ReplayOptions& options) {
  const std::uint64_t refused = run.smallest_refused_allocation;
  return refused == 0 || refused > options.limits.memory;
}

Arguments job_arguments(std::uint64_t allocation_limit, const ReplayOptions& options) {
  Arguments arguments{std::to_string(allocation_limit),
                      std::string(seek_argument) + options.sought};
  if (options.mutes) arguments.emplace_back(mute_argument);
  if (options.check_leaks) arguments.emplace_back(check_leaks_argument);
  for (const std::string& signature : options.ignored) {
    arguments.push_back(std::string(ignore_argument) + signature);
  }
  return arguments;
}

}  // namespace

Result Replayer::replay(const std::string& target, Bytes input, const ReplayOptions& options) {
  const bool writes_files = reader_command_ || format_of(target).takes_recipes;
  if (writes_files && !std::exchange(has_seen_room_, true)) {
    require_generous_ulimits(options.limits, !reader_command_);
    require_room_in_temporary_folder();
  }
  Result result = replay_anyhow(target, input, options);
  if (writes_files && is_finding(result.verdict)) require_room_in_temporary_folder();
  return result;
}

Result Replayer::replay_on_reader(const std::string& target, Bytes input,
                                  const ReplayOptions& options) {
  if (!reader_) reader_ = std::make_unique<Reader>(reader_command_, options.limits);
  if (options.copy != nullptr)
    return reader_->read(*options.copy, options.limits, *build_.symbolizer);
  std::string output;
  Result result = reader_->read(input, options.file_name, options.limits, *build_.symbolizer,
                                judges_ ? &output : nullptr);
  if (!judges_ || result.verdict != Verdict::ok) return result;
  result.signature = difference_from_library(*judges_, target, input, output);
  if (!result.signature.empty()) result.verdict = Verdict::wrong_value;
  return result;
}

Result Replayer::replay_on_harness(const std::string& target, Bytes input,
                                   const ReplayOptions& options) {
  if (!harness_) harness_ = std::make_unique<Harness>(build_);
  const auto under = [&](std::uint64_t limit) {
    return harness_->replay(input, options.limits, limit, options.check_leaks,
                            options.give_up_after);
  };
  const std::uint64_t cap = options.limits.memory;
  const bool is_given = options.allocation_limit != 0;
  Result result =
      under(is_given ? options.allocation_limit : std::min(harness_allocation_limit, cap));
  const bool was_refused = contains(result.report, "failed to allocate");
  if (!is_given && was_refused && !is_fatal(result.verdict)) result = under(cap);
  if (!is_given && !was_refused) result.allocation_limit = cap;
  if (options.tells_refusals && result.verdict == Verdict::ok && build_.has_replayer(target)) {
    const ReplayOptions opening{
        .limits = options.limits, .check_leaks = false, .give_up_after = options.give_up_after};
    const Result ours = climb(target, input, opening, AllocationStacks::brief);
    if (ours.verdict == Verdict::rejected) result.verdict = ours.verdict;
    result.counts = ours.counts;
  }
  return result;
}

Result Replayer::replay_anyhow(const std::string& target, Bytes input,
                               const ReplayOptions& options) {
  if (reader_command_) return replay_on_reader(target, input, options);
  if (build_.is_a_harness()) return replay_on_harness(target, input, options);
  const bool has_target = std::any_of(build_.targets.begin(), build_.targets.end(),
                                      [&](const Target& built) { return built.name == target; });
  if (!has_target && build_.is_installed() && format_of(target).recognizes != nullptr) {
    return {.verdict = Verdict::skipped};  // The prefix lacks its library.
  }
  // A damaged witness is the user's error, and no crash of the target.
  if (format_of(target).takes_recipes && is_witness(input)) {
    const std::string owner = parse_witness(input).text("target");
    if (owner != target) fail("the file is a witness of {}, and not of {}", owner, target);
  }
  if (build_.uses_valgrind()) return climb(target, input, options, AllocationStacks::brief);
  if (options.screens_for != nullptr) return screen(target, input, options);
  // Recording where each block was allocated takes a quarter of the time. Only a leak's signature
  // and the report of a heap error need it.
  Result result = climb(target, input, options, AllocationStacks::brief);
  const bool needs_stacks =
      result.verdict == Verdict::leak ||
      (options.wants_report && contains(result.report, "allocated by thread"));
  return needs_stacks ? climb(target, input, options, AllocationStacks::whole) : result;
}

std::optional<Result> Replayer::screened(const std::string& target, Bytes input,
                                         const Result& fault, ReplayOptions options) {
  // Without the sanitizer's checks, one input could spoil the heap for all that follow.
  if (reader_command_ || build_.is_a_harness() || build_.is_installed() ||
      build_.sanitizer != "address" || options.allocation_limit == 0 ||
      fault.verdict == Verdict::timeout || fault.verdict == Verdict::out_of_memory)
    return {};
  options.screens_for = &fault;
  Result result = screen(target, input, options);
  if (!is_in_group_of(result, fault.verdict, fault.signature)) return {};
  return result;
}

Result Replayer::screen(const std::string& target, Bytes input, const ReplayOptions& options) {
  const std::uint64_t memory = options.limits.memory;
  const bool is_a_leak = options.screens_for->verdict == Verdict::leak;
  Job job{.arguments = job_arguments(options.allocation_limit, options),
          .input = input,
          .is_target = true,
          .give_up_after = options.give_up_after};
  // A leak shows after the last step, and only in the sanitizer's heap.
  job.arguments.push_back(
      fmt::format("{}{}", step_argument, is_a_leak ? 0 : options.screens_for->step));
  const std::pair key{target, memory};
  if (!screens_.contains(key))
    screens_.emplace(key, make_worker(target, memory, AllocationStacks::brief));
  const Run run = is_a_leak ? run_capped(worker_for(target, memory, AllocationStacks::whole), job,
                                         options.limits)
                            : screens_.at(key).run(job, options.limits);
  Result result = classify(run, *build_.symbolizer);
  result.allocation_limit = was_as_under_the_cap(run, options) ? memory : options.allocation_limit;
  return result;
}

Worker Replayer::make_worker(const std::string& target, std::uint64_t memory,
                             AllocationStacks stacks) const {
  Environment environment = sanitizer_environment(memory);
  // With fewer than two frames the sanitizer takes every leak for the dynamic linker's.
  if (stacks == AllocationStacks::brief) environment["ASAN_OPTIONS"] += ":malloc_context_size=2";
  // Installed libraries have no frame pointers.
  if (stacks == AllocationStacks::whole && build_.is_installed())
    environment["ASAN_OPTIONS"] += ":fast_unwind_on_malloc=0";
  return {build_.program(target, "replay"), environment};
}

Worker& Replayer::worker_for(const std::string& target, std::uint64_t memory,
                             AllocationStacks stacks) {
  const std::tuple key{target, memory, stacks};
  if (!workers_.contains(key)) workers_.emplace(key, make_worker(target, memory, stacks));
  return workers_.at(key);
}

Result Replayer::climb(const std::string& target, Bytes input, const ReplayOptions& options,
                       AllocationStacks stacks) {
  Worker& worker = worker_for(target, options.limits.memory, stacks);
  Result result;
  std::optional<Result> fatal;
  std::uint64_t wanted = 0;
  for (const std::uint64_t limit : allocation_limits(input, options)) {
    if (limit < wanted) continue;  // It would refuse the same allocations.
    std::string output;
    Job job{.arguments = job_arguments(limit, options),
            .input = input,
            .input_file = options.copy != nullptr ? &options.copy->file() : nullptr,
            .is_target = true,
            .give_up_after = options.give_up_after};
    if (format_of(target).takes_recipes) job.on_output = [&](auto text) { output += text; };
    const Run run = build_.uses_valgrind() ? valgrinds_.try_emplace(target, build_, target)
                                                 .first->second.run(worker, job, options.limits)
                                           : run_capped(worker, job, options.limits);
    wanted = run.smallest_refused_allocation;
    result = classify(run, *build_.symbolizer);
    take_evidence(output, result);
    const bool as_under_the_cap = was_as_under_the_cap(run, options);
    result.allocation_limit = as_under_the_cap ? options.limits.memory : limit;
    if (is_fatal(result.verdict)) fatal = result;
    if (as_under_the_cap || (fatal && options.limits.as_on_oss_fuzz)) break;
  }
  return fatal.value_or(result);
}

std::vector<Replayer> make_replayers(const Build& build, unsigned jobs,
                                     const ReaderCommand& reader) {
  std::vector<Replayer> replayers;
  while (replayers.size() < jobs) replayers.emplace_back(build, reader);
  return replayers;
}

}  // namespace scifuzz::repro
