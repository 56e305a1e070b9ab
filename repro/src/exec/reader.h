#pragma once

#include <optional>
#include <set>
#include <string>

#include "builds/build.h"
#include "exec/execution.h"
#include "verdict/sanitizer_options.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

inline constexpr std::uint64_t most_reader_output = 256 * mebibyte;
inline constexpr std::string_view output_placeholder = "{out}";

// Splits as a shell would, by blanks, quotes and backslashes, and expands nothing.
Arguments split_command(std::string_view command);

// The words of a --reader. Throws when it lacks {} and needs it, or its program is not found.
Arguments parse_reader(std::string_view command, bool is_persistent = false);

struct ReaderCommand {
  Arguments words = {};  // none where there is no reader
  bool is_persistent = false;
  bool counts_exceptions = false;
  Arguments allowed_exceptions = {};

  explicit operator bool() const { return !words.empty(); }
};

// Runs someone's own reader on inputs, under the caps. Use one in each thread.
class Reader {
 public:
  Reader(ReaderCommand command, const Limits& limits, Symbolizer& symbolizer)
      : command_(std::move(command)),
        symbolizer_(symbolizer),
        launcher_(Worker::launcher(reader_environment(limits.memory))) {}

  // Unless the request has a path, the reader gets a copy, so that it cannot harm the original.
  Result read(const Execution& execution);
  bool restart();  // see Executor

 private:
  Result read_once(const fs::path& file, const Execution& execution);
  // The wait status is the index of the answer that has come.
  Run await(const std::string& line, const Arguments& answers, const Child::Sink& on_output,
            const Limits& limits);
  Run converse(const fs::path& file, const Child::Sink& on_output, const Limits& limits);

  ReaderCommand command_;
  Symbolizer& symbolizer_;
  Worker launcher_;
  ScratchFolder folder_;
  std::optional<CappedChild> child_;
  bool has_shared_a_process_ = false;  // the last file
  std::set<std::string> confirmed_;    // signatures of faults that the process lives through
};

}  // namespace scifuzz::repro
