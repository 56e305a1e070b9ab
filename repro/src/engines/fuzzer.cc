#include "engines/fuzzer.h"

#include "builds/catalogue.h"
#include "process/machine.h"
#include "protocol/allocation_sizes.h"
#include "protocol/variables.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {

void Counters::follow(const Status& status, Progress& seen) {
  pass_on_machine_fault(status);
  const Progress now{status.executions, status.opened};
  executions += now.executions - seen.executions;
  opened += now.opened - seen.opened;
  seen = now;
}

void raise_to(std::atomic<std::uint64_t>& most, std::uint64_t value) {
  if (value > most) most = value;
}

Environment engine_environment() {
  Environment environment = sanitizer_environment(resident_limit);
  // Recording a stack for each allocation costs a fifth of the time, and a replay has them.
  environment["ASAN_OPTIONS"] += ":malloc_context_size=0:detect_leaks=0";
  // A heap that cycles through more than this no longer fits the processor's caches.
  environment["ASAN_OPTIONS"] += ":quarantine_size_mb=4:allocator_release_to_os_interval_ms=-1";
  environment[allocation_limit_variable] = std::to_string(fuzzing_allocation_limit);
  return environment;
}

void run_fuzzer(const FuzzerTask& task) {
  fs::create_directories(task.layout.pending(task.target));
  if (task.build.is_a_harness()) return run_harness(task);
  Environment environment = engine_environment();
  environment[campaign_variable] = task.build.engine;
  environment[format_variable] = format_of(task.target).name;
  environment[unswept_variable] = fs::absolute(task.unswept);
  if (task.build.is_installed()) environment[blind_variable] = "1";
  while (!task.is_over()) (task.build.uses_afl() ? run_afl : run_libfuzzer)(task, environment);
}

}  // namespace scifuzz::repro
