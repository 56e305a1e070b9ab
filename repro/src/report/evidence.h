#pragma once

// Looks for ways to see a fault without scifuzz.

#include <optional>
#include <string>

#include "findings/finding.h"

namespace scifuzz::repro {

// Runs the library's own tool from PATH on the input. Empty where it has none.
std::optional<StockRun> run_stock_tool(const Finding& finding, Bytes input);

// The shortest variant of the library's read_file.c that, compiled against the
// build's libraries, shows the same fault on this input. For a round trip it is the transcript.
// With a `mended` file, the program must also pass on that.
std::optional<StandaloneProgram> find_standalone_program(const Build& build, const Finding& finding,
                                                         Bytes input, Bytes mended = {});

// What a wrong value's report says of the read and its values.
std::string difference_in(const Result& result);

// The outermost library function on the stack.
std::string public_call(const Stack& stack);

}  // namespace scifuzz::repro
