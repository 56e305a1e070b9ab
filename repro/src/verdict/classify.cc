#include "verdict/classify.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstring>
#include <optional>

#include "io/error.h"
#include "io/text.h"
#include "protocol/events.h"
#include "verdict/log.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

using Fault = std::optional<Result>;

Result fault(Verdict verdict, std::string_view kind, const Stack& stack,
             std::string_view last_call = {}) {
  return {.verdict = verdict, .signature = fault_signature(kind, stack, last_call), .stack = stack};
}

std::vector<Stack> stacks_titled(const Log& log, std::string_view title) {
  std::vector<Stack> stacks;
  for (const Log::Section& section : log.sections) {
    if (contains(section.title, title)) stacks.push_back(section.stack);
  }
  return stacks;
}

Stack reported_stack(const Log& log) {
  for (const Log::Section& section : log.sections) {
    if (section.after_error) return section.stack;
  }
  return {};
}

Result wrong_value(const Log& log) {
  const std::vector<Stack> calls = stacks_titled(log, failed_call_marker);
  if (calls.empty()) return {.verdict = Verdict::wrong_value, .signature = log.wrong_value};
  const Stack stack = frames_of_the_called_library(calls.back());
  return {.verdict = Verdict::wrong_value,
          .signature = dropped_error_signature(log.wrong_value, stack),
          .stack = stack};
}

Fault sanitizer_fault(const Run& run, const Log& log) {
  if (!log.wrong_value.empty()) return wrong_value(log);
  if (const std::vector<Stack> blocks = stacks_titled(log, unwritten_marker); !blocks.empty())
    return fault(Verdict::crash, "uninitialized-heap-returned", blocks.front());
  const std::string& kind = log.fault;
  if (const std::vector<Stack> frames = stacks_titled(log, frames_marker);
      kind.empty() && !frames.empty())
    return fault(Verdict::crash, "stack-buffer-overflow", frames.front(), run.last_call);
  if (kind.empty()) return {};
  const Stack stack = reported_stack(log);
  if (log.undefined_behaviour) return fault(Verdict::undefined, kind, stack, run.last_call);
  if (log.failed_assertion) return fault(Verdict::assertion, "assertion", stack);
  if (kind == "stack-overflow") {
    return Result{
        .verdict = Verdict::crash, .signature = recursion_signature(stack), .stack = stack};
  }
  // Where the processor does not stop a division by zero, the build puts a trap before it.
  if (kind == "TRAP") return fault(Verdict::crash, "FPE", stack, run.last_call);
  if (kind == "allocation-size-too-big" || kind == "out-of-memory") {
    return fault(Verdict::out_of_memory, "oversized-allocation", stack);
  }
  return fault(Verdict::crash, kind, stack, run.last_call);
}

Fault exceeded_limit(const Run& run, const Log& log) {
  if (run.ending == Ending::by_itself) return {};
  const Stack stack = shared_frames(stacks_titled(log, sample_marker));
  return run.ending == Ending::out_of_time ? fault(Verdict::timeout, "timeout", stack)
                                           : fault(Verdict::out_of_memory, "memory-limit", stack);
}

Fault unexplained_end(const Run& run, const Log& log) {
  const int status = run.wait_status;
  if (run.finished || (!run.is_target && WIFEXITED(status))) return {};
  if (log.failed_assertion) return fault(Verdict::assertion, "assertion", {});
  return fault(Verdict::crash,
               WIFEXITED(status) ? fmt::format("exit-{}", WEXITSTATUS(status))
                                 : signal_name(WTERMSIG(status)),
               reported_stack(log));
}

Fault refused_allocation(const Log& log) {
  const std::vector<Stack> stacks = stacks_titled(log, refusal_marker);
  if (stacks.empty() && !log.refused_allocation) return {};
  return fault(Verdict::out_of_memory, "oversized-allocation",
               stacks.empty() ? Stack{} : stacks.front());
}

// The sanitizer lists leaks by size, which changes as a file shrinks; their names do not.
Fault leak(const Log& log) {
  std::vector<Stack> stacks = stacks_titled(log, "Direct leak of");
  if (stacks.empty()) stacks = stacks_titled(log, "Indirect leak of");
  Fault first;
  std::set<std::string> groups;
  for (const Stack& stack : stacks) {
    Result candidate = fault(Verdict::leak, "leak", stack);
    groups.insert(group_of(Verdict::leak, candidate.signature));
    if (!first || candidate.signature < first->signature) first = std::move(candidate);
  }
  if (first) first->leaks = std::move(groups);
  return first;
}

}  // namespace

std::string signal_name(int signal) {
  // Linux's, in their order. sigabbrev_np() needs glibc 2.32.
  static const std::vector<std::string> names = split(
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP "
      "TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH POLL PWR SYS",
      ' ');
  const auto index = static_cast<std::size_t>(signal - 1);
  return index < names.size() ? names[index] : std::to_string(signal);
}

Result classify(const Run& run, Symbolizer& symbolizer) {
  Log log = parse_log(run.errors, symbolizer);
  if (!log.machine_fault.empty()) {
    fail("the sanitizer cannot work here, as under ptrace or a low ulimit -u or -v: {}",
         log.machine_fault);
  }
  const bool clean_exit = run.finished && run.wait_status == 0;
  Fault found = clean_exit ? Fault{} : sanitizer_fault(run, log);
  if (!found) found = exceeded_limit(run, log);
  if (!found) found = unexplained_end(run, log);
  if (!found) found = refused_allocation(log);
  if (!found && !clean_exit) found = leak(log);

  const bool accepted = run.is_target ? run.outcome.opened : run.wait_status == 0;
  Result result = found.value_or(Result{accepted ? Verdict::ok : Verdict::rejected});
  result.ran_to_its_end = run.finished || (!run.is_target && !is_finding(result.verdict));
  result.counts = run.outcome;
  result.step = run.step;
  result.output_digest = std::to_string(run.values_digest);
  if (run.outcome.skipped != 0) result.skip_reasons = split(run.skip_reasons, '\n');
  result.remarks = std::move(log.remarks);
  if (run.is_target) {
    if (!run.outcome.opened || run.outcome.failed != 0) result.refusal = run.refusal;
  } else if (result.verdict == Verdict::rejected) {
    result.refusal =
        fmt::format("exit status {}: {}", WEXITSTATUS(run.wait_status), last_line(run.errors));
  }
  result.report = std::move(log.text);
  result.object = run.object;
  result.attribute = run.attribute;
  return result;
}

}  // namespace scifuzz::repro
