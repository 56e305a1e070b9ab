#include "explain/trials.h"

#include <algorithm>

#include "base/text.h"
#include "builds/catalogue.h"
#include "process/parallel.h"

namespace scifuzz::repro {
namespace {

// Reading takes time with a file's size, up to the targets' limits. A trial that hangs takes all.
Seconds patience_for(const Fault& fault, Executor& executor) {
  const Seconds usual{0.15 + std::min(2.0, static_cast<double>(fault.input.size()) / 1e5)};
  if (fault.result.verdict == Verdict::timeout) return usual;
  const Clock::time_point started = Clock::now();
  if (fault.try_briefly(executor, fault.input, usual).verdict != Verdict::timeout) return usual;
  fault.try_briefly(executor, fault.input, fault.limits.time);
  return 2 * since(started);
}

}  // namespace

Trials::Trials(const Fault& fault, std::span<Executor> executors, Seconds time)
    : fault_(fault),
      executors_(executors),
      mapper_(format_of(fault.target).map),
      deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(time)),
      patience_(patience_for(fault, executors[0])),
      screens_(fault.can_be_screened(executors[0], patience_)) {}

bool Trials::confirms_fault(Bytes file) {
  Fault copy = fault_;
  copy.input.assign(file.begin(), file.end());
  if (!screens_ || copy.reproduce(executors_[0])) return true;
  screens_ = false;
  known_.clear();
  return false;
}

const Result& Trials::run(Bytes file) {
  const auto [entry, is_new] = known_.try_emplace(fingerprint(file));
  if (is_new) entry->second = fault_.try_briefly(executors_[0], file, patience_, screens_);
  return entry->second;
}

void Trials::prepare(std::span<const Buffer> files) {
  std::vector<std::pair<Bytes, Result*>> unknown;
  for (const Buffer& file : files) {
    const auto [entry, is_new] = known_.try_emplace(fingerprint(file));
    if (is_new) unknown.emplace_back(file, &entry->second);
  }
  for_each_in_parallel(
      unknown.size(), static_cast<unsigned>(at_once()), [&](unsigned thread, std::size_t index) {
        *unknown[index].second =
            fault_.try_briefly(executors_[thread], unknown[index].first, patience_, screens_);
      });
}

}  // namespace scifuzz::repro
