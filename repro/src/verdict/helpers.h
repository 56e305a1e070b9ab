#pragma once

#include <string>

namespace scifuzz::repro {

// Takes a regular expression from a library's declaration. Call it before any thread has started.
void declare_helpers(const std::string& pattern);

// Whether the function copies, allocates or converts for anyone. A fault in one is its caller's.
bool is_helper(const std::string& function);

}  // namespace scifuzz::repro
