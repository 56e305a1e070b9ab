// A tool is a worker whose children print what a library makes of a file on disk. Its verbs:
//
//   view, dump, check   as repro's verbs of those names
//   audit               likewise, in a child that stays
//   describe            the file in the form that `repro conform` asks of a reader
//   example             the file is a recipe: a line that describes what it writes, and those bytes
#pragma once

#include <string>
#include <string_view>

#include "protocol/events.h"
#include "protocol/outcome.h"
#include "protocol/request.h"
#include "runtime/budget.h"

namespace scifuzz {

// For files that users bring, which are not sampled.
inline constexpr Budget archive_budget{.depth = 500};

// A description is held in memory, at tens of bytes a value.
inline constexpr Budget description_budget{
    .objects = 100'000, .depth = 100, .bytes = 16 * mebibyte};

// Defined once in each tool. initialize_tool() runs before the first fork.
void initialize_tool();
// The path is one that no library takes for an address.
Outcome run_tool(const RunRequest& job);

Buffer content_of(const std::string& path);

// To standard output, which is flushed when the job ends.
void emit(std::string_view text);

void remark(std::string_view object, std::string_view text);

}  // namespace scifuzz
