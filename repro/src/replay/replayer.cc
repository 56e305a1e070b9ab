#include "replay/replayer.h"

#include <algorithm>
#include <optional>

#include "replay/formats.h"
#include "support/allocation_limit.h"
#include "verdict/classify.h"

namespace scifuzz::repro {
namespace {

// Some crashes need one allocation to fail and an earlier one to succeed. A large file has every
// right to large allocations.
std::vector<std::uint64_t> allocation_limits(Bytes input, const ReplayOptions& options) {
  const Limits& limits = options.limits;
  if (options.allocation_limit != 0) return {options.allocation_limit};
  if (input.size() > mebibyte) return {limits.memory};
  return {fuzzing_allocation_limit, std::min(256 * mebibyte, limits.memory), limits.memory};
}

}  // namespace

Result Replayer::replay(const std::string& target, Bytes input, const ReplayOptions& options) {
  if (!reader_command_.empty()) {
    if (!reader_) reader_ = std::make_unique<Reader>(reader_command_, options.limits);
    return reader_->read(input, options.file_name, options.limits, *build_.symbolizer);
  }
  const bool has_target = std::any_of(build_.targets.begin(), build_.targets.end(),
                                      [&](const Target& built) { return built.name == target; });
  if (!has_target && !build_.is_instrumented() && format_of(target).recognizes != nullptr) {
    return {.verdict = Verdict::skipped};  // The prefix lacks its library.
  }
  const std::pair key{target, options.limits.memory};
  auto worker = workers_.find(key);
  if (worker == workers_.end()) {
    Worker started{build_.program(target, "replay"), sanitizer_environment(options.limits.memory)};
    worker = workers_.emplace(key, std::move(started)).first;
  }
  Result result;
  std::optional<Result> fatal;
  std::uint64_t wanted = 0;
  for (const std::uint64_t limit : allocation_limits(input, options)) {
    if (limit < wanted) continue;  // It would refuse the same allocations.
    Job job{.arguments = {std::to_string(limit)}, .input = input, .is_target = true};
    if (options.check_leaks) job.arguments.emplace_back(check_leaks_argument);
    const Run run = run_capped(worker->second, job, options.limits);
    wanted = run.smallest_refused_allocation;
    result = classify(run, *build_.symbolizer);
    const bool as_under_the_cap = wanted == 0 || wanted > options.limits.memory;
    result.allocation_limit = as_under_the_cap ? options.limits.memory : limit;
    if (is_fatal(result.verdict)) fatal = result;
    if (as_under_the_cap) break;
  }
  return fatal.value_or(result);
}

std::vector<Replayer> make_replayers(const Build& build, unsigned jobs, const Arguments& reader) {
  std::vector<Replayer> replayers;
  while (replayers.size() < jobs) replayers.emplace_back(build, reader);
  return replayers;
}

}  // namespace scifuzz::repro
