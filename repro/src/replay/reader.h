#pragma once

#include <optional>
#include <string>

#include "builds/build.h"
#include "verdict/sanitizer_options.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Splits as a shell would, by blanks, quotes and backslashes, and expands nothing.
Arguments split_command(std::string_view command);

// The words of a --reader. Throws when it lacks {}, or its program is not found.
Arguments parse_reader(std::string_view command);

Arguments with_file(Arguments reader, const fs::path& file);

// Runs someone's own reader on inputs, under the caps. Use one in each thread.
class Reader {
 public:
  Reader(Arguments command, const Limits& limits)
      : command_(std::move(command)),
        launcher_(Worker::launcher(reader_environment(limits.memory))) {}

  // The reader gets a copy under `file_name`, so it cannot harm the original.
  Result read(Bytes input, const std::string& file_name, const Limits& limits,
              Symbolizer& symbolizer);
  // On a copy that is in a folder of its own.
  Result read(const fs::path& copy, const Limits& limits, Symbolizer& symbolizer);

 private:
  Arguments command_;
  Worker launcher_;
  ScratchFolder folder_;
};

}  // namespace scifuzz::repro
