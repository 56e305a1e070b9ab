#pragma once

#include <span>
#include <unordered_map>

#include "formats/format_map.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// Tries changed copies of a failing file, until a deadline.
class Trials {
 public:
  Trials(const Fault& fault, std::span<Executor> executors, Seconds time);

  [[nodiscard]] const Fault& fault() const { return fault_; }
  [[nodiscard]] Mapper mapper() const { return mapper_; }
  [[nodiscard]] std::size_t at_once() const { return executors_.size(); }
  [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
  [[nodiscard]] bool is_over() const { return Clock::now() > deadline_; }

  // Whether a fresh process agrees. If not, the screen that has misled is no longer used.
  bool confirms_fault(Bytes file);

  bool shows_fault(Bytes file) { return fault_.is_shown_by(run(file)); }
  const Result& run(Bytes file);
  // Runs up to at_once() files side by side, so that run() knows them.
  void prepare(std::span<const Buffer> files);

  // Whether it opens and reads under the full limits, and so counts as mended.
  bool confirms(Bytes file) { return fault_.is_mended_in(fault_.run(executors_[0], file)); }

 private:
  const Fault& fault_;
  std::span<Executor> executors_;
  Mapper mapper_;
  Clock::time_point deadline_;
  Seconds patience_;
  bool screens_;
  std::unordered_map<std::string, Result> known_;  // by fingerprint
};

}  // namespace scifuzz::repro
