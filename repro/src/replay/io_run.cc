#include "replay/io_run.h"

#include <cstring>

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view other_output = "its standard output differs";

std::string noun_of(const IoFault& fault) {
  return fault.side == IoFault::reads ? "read" : "write";
}

}  // namespace

std::string describe(const IoFault& fault, std::uint64_t calls) {
  return fmt::format("{} {} of {} fails with {}{}", noun_of(fault), fault.number, calls,
                     fault.side == IoFault::reads ? "EIO" : "ENOSPC",
                     fault.lasts ? ", as do later ones" : "");
}

IoRunner::IoRunner(Executor& executor, fs::path file, const Limits& limits)
    : executor_(executor),
      file_(std::move(file)),
      limits_(limits),
      clean_(run_without_a_fault()),
      expected_(expected_folder()) {
  fs::rename(output_folder(), expected_folder());
}

void IoRunner::require_agreement() {
  if (const Answer answer = difference_in(run_without_a_fault()); !answer.is_absent())
    fail("two runs on {} without a fault do not agree, so none can be judged: {}", file_.string(),
         answer.text());
}

IoRunner::Ending IoRunner::run_without_a_fault() {
  Ending ending = run_once({});
  const Result& result = ending.result;
  if (result.verdict != Verdict::ok)
    fail("the command must succeed on {} without a fault, but its verdict is {}: {}",
         file_.string(), name_of(result.verdict),
         is_finding(result.verdict) ? result.signature : result.refusal);
  return ending;
}

IoRunner::Ending IoRunner::run_once(const IoFault& fault) {
  const fs::path input = folder_ / "in" / file_.filename();
  for (const fs::path& folder : {input.parent_path(), output_folder()}) {
    fs::remove_all(folder);
    fs::create_directory(folder);
  }
  fs::copy_file(file_, input);
  Ending ending{{}, {fault}};
  write_file(folder_ / "trial",
             Bytes{reinterpret_cast<const std::uint8_t*>(&ending.trial), sizeof ending.trial});
  ending.result =
      executor_.run({.target = {},
                     .limits = limits_,
                     .request = {.path = input},
                     .output_file = output_folder() / ("output" + file_.extension().string()),
                     .io_trial = folder_ / "trial"});
  const Buffer counted = read_file(folder_ / "trial");
  std::memcpy(&ending.trial, counted.data(), std::min(counted.size(), sizeof ending.trial));
  if (ending.trial.setup_error != 0)
    fail("no I/O can be intercepted here, which takes seccomp's notifications of Linux 5.5: {}",
         std::strerror(ending.trial.setup_error));
  return ending;
}

Answer IoRunner::difference_in(const Ending& last) {
  Answer in_files = expected_.difference_in(output_folder(), executor_);
  return !in_files.is_seen() && last.result.output_digest != clean_.result.output_digest
             ? Answer::seen(std::string(other_output))
             : in_files;
}

IoRunner::Ending IoRunner::run(const IoFault& fault) {
  const auto skipped = [](std::string reason) {
    return Ending{{Verdict::skipped}, {}, std::move(reason)};
  };
  Ending ending = run_once(fault);
  if (ending.trial.calls(fault.side) < fault.number)
    return skipped("the command makes other calls from run to run");
  if (ending.result.verdict != Verdict::ok) return ending;
  const Answer first = difference_in(ending);
  if (first.is_absent()) return ending;
  if (first.is_unknown()) return skipped(first.text());
  // An output may hold the time of day, which has moved on since the first two runs.
  if (!difference_in(run_without_a_fault()).is_absent())
    return skipped("the command's result changes from run to run");
  ending = run_once(fault);
  const Answer second = difference_in(ending);
  if (ending.result.verdict != Verdict::ok || !second.is_seen())
    return skipped("another result did not repeat");
  ending.result.verdict = Verdict::wrong_value;
  ending.result.signature =
      fmt::format("exit status 0 after a failed {}, with {}", noun_of(fault),
                  second.text() == other_output ? "other standard output" : "another output file");
  ending.detail = second.text();
  return ending;
}

}  // namespace scifuzz::repro
