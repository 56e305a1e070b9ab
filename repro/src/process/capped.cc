#include "process/capped.h"

#include <cstring>
#include <ctime>

#include "process/gauge.h"
#include "process/interrupt.h"
#include "process/machine.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t kept_errors = 2 * mebibyte;
constexpr Seconds sampling_time{2};

}  // namespace

void Run::add_errors(std::string_view text) {
  errors += text;
  if (errors.size() > 2 * kept_errors) errors.erase(0, kept_errors);
}

void Run::take_status(const Status& status) {
  pass_on_machine_fault(status);
  finished = status.finished;
  smallest_refused_allocation = status.smallest_refused_allocation;
  step = status.step;
  outcome = status.outcome;
  values_digest = status.values_digest;
  object = text_of(status.object);
  attribute = text_of(status.attribute);
  last_call = text_of(status.last_call);
  refusal = text_of(status.refusal);
  skip_reasons = text_of(status.skip_reasons);
}

Run run_capped(Worker& worker, const Job& job, const Limits& limits) {
  if (stop_requested()) throw Interrupted{};
  require_generous_ulimits(limits, job.is_target);
  Run run;
  run.is_target = job.is_target;
  bool has_printed = false;
  const auto on_output = [&](std::string_view text) {
    if (job.on_output) job.on_output(text);
    has_printed = true;
  };
  const Descriptor input = job.input_file == nullptr ? memory_file(job.input) : Descriptor{};
  Child child{worker, job.arguments, input ? input : *job.input_file, on_output,
              [&](std::string_view text) { run.add_errors(text); }};
  run.pid = child.pid();
  Gauge gauge{child.pid(), !job.is_target};
  Seconds counted_from{0};
  bool given_up = false;
  while (run.ending == Ending::by_itself && !child.wait(watching_interval)) {
    if (stop_requested()) throw Interrupted{};
    gauge.update();
    child.status().seconds_used = gauge.time().count();
    if (std::exchange(has_printed, false) && job.output_restarts_clock) counted_from = gauge.time();
    given_up = processor_time(child.pid()) > job.give_up_after;
    if (given_up || gauge.time() - counted_from > limits.time) run.ending = Ending::out_of_time;
    if (gauge.memory() > limits.memory) run.ending = Ending::out_of_memory;
  }
  if (run.ending != Ending::by_itself && job.is_target && !given_up) {
    kill(child.pid(), sample_signal);
    const Seconds enough = gauge.time() + sampling_time;
    const std::uint64_t ceiling = limits.memory + std::max(limits.memory / 4, 128 * mebibyte);
    while (!child.wait(watching_interval) && gauge.time() < enough && gauge.memory() < ceiling)
      gauge.update();
  }
  run.wait_status = child.kill();
  run.take_status(child.status());
  return run;
}

}  // namespace scifuzz::repro
