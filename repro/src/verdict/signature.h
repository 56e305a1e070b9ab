#pragma once

// A signature is the kind of fault and the innermost library functions:
//
//   heap-buffer-overflow in copy_name < read_variable < read_header
//   stack-overflow in visit_group + visit_link
//
// Findings are stored under their signatures, so these rules are part of the stored format.

#include <string>
#include <string_view>
#include <vector>

#include "verdict/verdict.h"

namespace scifuzz::repro {

std::string fault_signature(std::string_view kind, const Stack& stack);

// Names the cycle, wherever in it the stack ran out.
std::string recursion_signature(const Stack& stack);

// The outer frames that all samples have in common: the function that loops, and its callers.
Stack shared_frames(const std::vector<Stack>& samples);

std::vector<std::string> functions_of(std::string_view signature);

// Equal for signatures that look like one bug: the same verdict in the same function, whoever
// called it, and however the sanitizer happened to describe the access.
std::string group_of(Verdict verdict, std::string_view signature);

}  // namespace scifuzz::repro
