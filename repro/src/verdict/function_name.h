#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

// A demangled name without what changes with a rebuild or holds a space: the return type, template
// arguments, parameters, and the compiler's suffixes (.part.0, .llvm.123).
std::string plain_name(std::string_view demangled);

// As version 1 of the signatures had it, which cut a template at its first space.
std::string former_name(std::string_view demangled);

}  // namespace scifuzz::repro
