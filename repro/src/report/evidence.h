#pragma once

// Looks for ways to see a fault without scifuzz.

#include <optional>
#include <string>

#include "findings/finding.h"

namespace scifuzz::repro {

// Runs the library's own tool from PATH on the input. Empty where it has none.
std::optional<StockRun> run_stock_tool(const Finding& finding, Bytes input);

// The fewest of the target's calls that, compiled against the build's libraries, show the same
// fault on this input. For a round trip they are all of them. The program must not show the fault
// on a `mended` file.
std::optional<StandaloneProgram> find_standalone_program(const Build& build, const Finding& finding,
                                                         Bytes input, Bytes mended = {});

// What a wrong value's report says of the read and its values.
std::string difference_in(const Result& result);

// The outermost library function on the stack.
std::string public_call(const Stack& stack);

}  // namespace scifuzz::repro
