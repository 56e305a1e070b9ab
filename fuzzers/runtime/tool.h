// A tool is a worker whose children print what a library makes of a file on disk: `view`, `dump`
// and `check`.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz {

// For files that users bring, which are not sampled.
inline constexpr Budget archive_budget{.depth = 500};

struct ToolJob {
  std::string verb;
  std::string path;  // one that no library takes for an address
  std::chrono::duration<double> time_limit;
};

// Defined once in each tool. initialize_tool() runs before the first fork.
void initialize_tool();
Outcome run_tool(const ToolJob& job);

// To standard output, which is flushed when the job ends.
void emit(std::string_view text);

// One line of fields, with tabs between them. Each is made printable.
void emit_line(std::initializer_list<std::string_view> fields);

// For standard error.
void remark(std::string_view object, std::string_view text);

}  // namespace scifuzz
