#pragma once

#include "exec/executor.h"

namespace scifuzz::repro {

// The file was opened, and nothing went wrong.
inline bool reads(const Result& result) { return result.verdict == Verdict::ok; }

// The file, or an object in it.
inline bool is_refused(const Result& result) {
  return result.verdict == Verdict::rejected || (reads(result) && result.counts.failed != 0);
}

// An input, and what goes wrong with it.
struct Fault {
  std::string target;
  Buffer input;
  Result result;
  Limits limits = {};
  bool needs_check = false;         // only `repro check` sees it: a valid file is read wrongly
  std::string file_name = "input";  // for a reader

  [[nodiscard]] bool is_shown_by(const Result& other) const;
  [[nodiscard]] bool is_of_a_damaged_file() const;
  [[nodiscard]] bool is_a_refusal() const { return is_refused(result); }
  // Whether a copy that gave this result is rid of the fault, and reads.
  [[nodiscard]] bool is_mended_in(const Result& other) const {
    return reads(other) && !(is_a_refusal() && is_refused(other));
  }

  // How to run a file so that it would show this fault. Leaks are looked for only where the fault
  // is one, since most damaged files leak.
  [[nodiscard]] Execution execution(Bytes file) const;
  Result run(Executor& executor, Bytes file) const;

  // Whether its own input shows it. A hang is not waited out again. Where it does, the fault gets
  // today's signature and stack.
  bool reproduce(Executor& executor);
  bool repeats_on(Executor& executor) const { return Fault{*this}.reproduce(executor); }
  // A witness holds a file that has been written already, and so could never show that a fault in
  // writing is mended. Its recipe writes the file anew, and becomes the input if it shows the
  // fault.
  void prefer_recipe(Executor& executor);

  // For one of many trials. What takes longer than `patience` comes back as a timeout.
  Result try_briefly(Executor& executor, Bytes file, Seconds patience, bool screens = false) const;
  // A screened trial shares its process with others, and takes only the step that has the fault. It
  // only steers a search, and a run of its own must confirm where that ends. Makes `trial` one, and
  // returns what it gives for the input, if that is of the same group: its heap is another.
  std::optional<Result> screen(Executor& executor, Execution& trial) const;
  bool can_be_screened(Executor& executor, Seconds patience) const;
};

// The gravest fault that the targets show, or else `repro check`.
std::optional<Fault> find_fault(Executor& executor, const Arguments& targets, Bytes input,
                                const Limits& limits);

}  // namespace scifuzz::repro
