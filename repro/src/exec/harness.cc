#include "exec/harness.h"

#include "io/error.h"
#include "io/text.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {

Environment harness_environment(std::uint64_t allocation_limit, bool checks_leaks) {
  Environment environment = reader_environment(allocation_limit);
  if (!checks_leaks) environment["ASAN_OPTIONS"] += ":detect_leaks=0";
  return environment;
}

Result Harness::run(const Execution& execution) {
  if (const std::uint64_t given = execution.request.allocation_limit)
    return run_under(given, execution);
  const std::uint64_t cap = execution.limits.memory;
  Result result = run_under(std::min(harness_allocation_limit, cap), execution);
  const bool was_refused = contains(result.report, "failed to allocate");
  if (was_refused && !is_fatal(result.verdict)) return run_under(cap, execution);
  if (!was_refused) result.allocation_limit = cap;
  return result;
}

Result Harness::run_under(std::uint64_t allocation_limit, const Execution& execution) {
  const bool checks_leaks = execution.request.check_leaks;
  Worker& launcher =
      launchers_
          .try_emplace({allocation_limit, checks_leaks},
                       Worker::launcher(harness_environment(allocation_limit, checks_leaks)))
          .first->second;
  write_file(folder_ / "input", execution.input);
  Run run = run_capped(launcher,
                       {.arguments = {"env", "--chdir", folder_.path(), "./harness",
                                      "-rss_limit_mb=0", "-detect_leaks=0", "input"},
                        .give_up_after = execution.give_up_after},
                       execution.limits);
  if (run.ending == Ending::by_itself && !contains(run.errors, "Running: input")) {
    fail("{} did not start as a libFuzzer program does: {}", build_.harness().string(),
         last_line(run.errors));
  }
  // As one of our targets, it must reach the end of its input.
  run.is_target = true;
  run.outcome.opened = true;
  run.finished = contains(run.errors, "Executed input in ") &&
                 (run.wait_status == 0 || contains(run.errors, "LeakSanitizer"));
  Result result = classify(run, *build_.symbolizer);
  result.allocation_limit = allocation_limit;
  return result;
}

}  // namespace scifuzz::repro
