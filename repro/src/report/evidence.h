#pragma once

// Ways to see a fault without scifuzz.

#include <optional>
#include <string>

#include "findings/finding.h"

namespace scifuzz::repro {

struct StockRun {
  std::string tool;
  std::string version;  // empty when the tool is not installed
  std::string ending;   // such as "is killed by SEGV"
  std::string message;  // its last line of errors
  bool shows_fault = false;
};

// Runs the library's own tool from PATH on the input. Empty where it has none.
std::optional<StockRun> run_stock_tool(const Finding& finding, Bytes input);

struct StandaloneProgram {
  std::string source;
  std::string compile_flags;
  std::string environment;  // to run it with
  bool writes_its_file = false;
};

// The shortest variant of the library's read_file.c that, compiled against the
// build's libraries, shows the same fault on this input. For a round trip it is the transcript.
std::optional<StandaloneProgram> find_standalone_program(const Build& build, const Finding& finding,
                                                         Bytes input);

// What a wrong value's report says of the read and its values.
std::string difference_in(const Result& result);

// The outermost library function on the stack.
std::string public_call(const Stack& stack);

}  // namespace scifuzz::repro
