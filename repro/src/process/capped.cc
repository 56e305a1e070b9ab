#include "process/capped.h"

#include <algorithm>
#include <csignal>

#include "io/text.h"
#include "process/interrupt.h"
#include "process/machine.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t kept_errors = 2 * mebibyte;
constexpr Seconds watching_interval{0.01};
constexpr Seconds sampling_time{2};

void take_status(const Status& status, Run& run) {
  pass_on_machine_fault(status);
  run.finished = status.finished;
  run.smallest_refused_allocation = status.smallest_refused_allocation;
  run.step = status.step;
  run.outcome = status.outcome;
  run.values_digest = status.values_digest;
  run.object = text_of(status.object);
  run.attribute = text_of(status.attribute);
  run.last_call = text_of(status.last_call);
  run.refusal = text_of(status.refusal);
  run.skip_reasons = text_of(status.skip_reasons);
}

}  // namespace

CappedChild::CappedChild(Worker& worker, const Arguments& arguments, bool is_target,
                         const Descriptor* input)
    : pipe_(input == nullptr ? std::make_optional<Pipe>() : std::nullopt),
      child_(
          worker, arguments, pipe_ ? pipe_->read_end : *input,
          [this](std::string_view text) {
            has_spoken_ = true;
            if (job_->on_output) job_->on_output(text);
          },
          [this](std::string_view text) { take_errors(text); }),
      gauge_(child_.pid(), !is_target),
      is_target_(is_target) {}

void CappedChild::take_errors(std::string_view text) {
  std::string lines = std::exchange(unfinished_line_, {}).append(text);
  if (const std::size_t end = lines.rfind('\n') + 1; lines.size() - end < kept_errors) {
    unfinished_line_ = lines.substr(end);
    lines.resize(end);
  }
  for (const std::string_view line : split_lines(lines)) {
    const std::optional<Event> event = is_target_ ? parse_event(line) : std::nullopt;
    has_spoken_ = has_spoken_ || event;
    if (event && event->kind == Event::done && pipe_) {
      take_as_answered();
    } else if (event && job_->on_event) {
      job_->on_event(*event);
    } else if (!line.empty() || !run_.errors.empty()) {
      run_.errors.append(line) += '\n';
    }
  }
  if (run_.errors.size() > 2 * kept_errors) run_.errors.erase(0, kept_errors);
}

void CappedChild::take_stack_samples(const Limits& limits) {
  kill(child_.pid(), sample_signal);
  // On a busy machine it may be far beyond the limit by now, and must still get room for samples.
  gauge_.update();
  const Seconds enough = gauge_.time() + sampling_time;
  const std::uint64_t ceiling =
      std::max(limits.memory, gauge_.memory()) + std::max(limits.memory / 4, 128 * mebibyte);
  while (!child_.wait(watching_interval) && gauge_.time() < enough && gauge_.memory() < ceiling)
    gauge_.update();
}

Run CappedChild::await(const Job& job, const Limits& limits) {
  ++jobs_;
  job_ = &job;
  run_ = {.pid = child_.pid(), .is_target = is_target_};
  has_answered_ = false;
  const Seconds used_before = pipe_ ? processor_time(child_.pid()) : Seconds{0};
  if (pipe_) write_all(pipe_->write_end.get(), job.input, "a program's input");
  std::optional<Seconds> started;  // Most answers come before the first look, which takes time too.
  bool given_up = false;
  while (run_.ending == Ending::by_itself && !child_.wait(watching_interval, has_answered_) &&
         !has_answered_) {
    if (stop_requested()) throw Interrupted{};
    gauge_.update();
    child_.status().seconds_used = gauge_.time().count();
    if ((std::exchange(has_spoken_, false) && job.limits_silence) || !started)
      started = gauge_.time();
    given_up = processor_time(child_.pid()) - used_before > job.give_up_after;
    if (given_up || gauge_.time() - *started > limits.time) run_.ending = Ending::out_of_time;
    if (gauge_.memory() > limits.memory) run_.ending = Ending::out_of_memory;
  }
  if (run_.ending != Ending::by_itself && is_target_ && !given_up && !pipe_)
    take_stack_samples(limits);
  const bool has_answered = has_answered_;  // What comes while it is killed is too late.
  if (!has_answered) run_.wait_status = child_.kill();
  run_.errors += std::exchange(unfinished_line_, {});
  take_status(child_.status(), run_);
  if (pipe_) run_.finished = has_answered;
  return std::move(run_);
}

Run run_capped(Worker& worker, const Job& job, const Limits& limits) {
  if (stop_requested()) throw Interrupted{};
  require_generous_ulimits(limits, job.is_target);
  const Descriptor input = job.input_file == nullptr ? memory_file(job.input) : Descriptor{};
  return CappedChild{worker, job.arguments, job.is_target, input ? &input : job.input_file}.await(
      job, limits);
}

}  // namespace scifuzz::repro
