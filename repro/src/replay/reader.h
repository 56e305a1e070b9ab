#pragma once

#include <optional>
#include <set>
#include <string>

#include "builds/build.h"
#include "process/conversation.h"
#include "replay/working_copy.h"
#include "verdict/sanitizer_options.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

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

Arguments with_file(Arguments reader, const fs::path& file);

// Runs someone's own reader on inputs, under the caps. Use one in each thread.
class Reader {
 public:
  Reader(ReaderCommand command, const Limits& limits)
      : command_(std::move(command)),
        launcher_(Worker::launcher(reader_environment(limits.memory))) {}

  // The reader gets a copy under `file_name`, so it cannot harm the original. Its standard output
  // goes to `output` where that is given.
  Result read(Bytes input, const std::string& file_name, const Limits& limits,
              Symbolizer& symbolizer, std::string* output = nullptr);
  Result read(const WorkingCopy& copy, const Limits& limits, Symbolizer& symbolizer);

  // Makes the next file a process's first. Returns false where the last one was that already.
  bool restart();

 private:
  Result read_once(const fs::path& copy, const Limits& limits, Symbolizer& symbolizer,
                   std::string* output);
  Conversation::Turn await(const std::string& line, const Arguments& answers,
                           const Child::Sink& on_output, const Limits& limits);
  Run converse(const fs::path& copy, const Child::Sink& on_output, const Limits& limits);

  ReaderCommand command_;
  Worker launcher_;
  ScratchFolder folder_;
  std::optional<Conversation> conversation_;
  std::size_t files_given_ = 0;      // to the process that had the last one
  std::set<std::string> confirmed_;  // signatures of faults that the process lives through
};

}  // namespace scifuzz::repro
