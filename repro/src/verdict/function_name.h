#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

// A demangled name without what changes with a rebuild or holds a space: the return type, template
// arguments, parameters, and the compiler's suffixes (.part.0, .llvm.123).
std::string plain_name(std::string_view demangled);

}  // namespace scifuzz::repro
