#pragma once

// A signature is the kind of fault and the innermost library functions:
//
//   heap-buffer-overflow in copy_name < read_variable < read_header
//   stack-overflow in visit_group + visit_link
//   SEGV outside the library, at render after read_values
//
// Findings are stored under their signatures, so these rules are part of the stored format.

#include <string>
#include <string_view>
#include <vector>

#include "verdict/verdict.h"

namespace scifuzz::repro {

// `last_call` is the last one that gave the target values.
std::string fault_signature(std::string_view kind, const Stack& stack,
                            std::string_view last_call = {});

// Whether a finding or a case has stored this very fault under version 1 of the rules.
bool is_former_signature(std::string_view stored, const Result& result);

// Takes a regular expression from a library's declaration. Call it before any thread has started.
void declare_helpers(const std::string& pattern);
// Whether the function copies, allocates or converts for anyone. A fault in one is its caller's.
bool is_helper(const std::string& function);

// Names the cycle, wherever in it the stack ran out.
std::string recursion_signature(const Stack& stack);

// The outer frames that all samples have in common: the function that loops, and its callers.
Stack shared_frames(const std::vector<Stack>& samples);

std::vector<std::string> functions_of(std::string_view signature);

// Equal for signatures that look like one bug: the same verdict in the same function, whoever
// called it, and however the sanitizer happened to describe the access.
std::string group_of(Verdict verdict, std::string_view signature);

// Whether a replay shows the group that a finding or a case has stored, under either version.
bool is_in_group_of(const Result& result, Verdict verdict, std::string_view signature);

// Without a library's function, different bugs can have one signature.
bool tells_bugs_apart(const Result& result);

// The libraries' frames up to our code. Where a library calls that back, and it the library again,
// they are those of the inner call.
Stack frames_of_the_inner_call(Stack stack);
// Of the stack at a call that was made to fail. The library that our code called has dropped the
// error, or had its chance to notice, so those that it builds on are left out.
Stack frames_of_the_called_library(Stack stack);
// From those frames: the innermost ones, and the public call.
std::string dropped_error_signature(std::string_view kind, const Stack& stack);

}  // namespace scifuzz::repro
