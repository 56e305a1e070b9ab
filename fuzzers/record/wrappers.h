// For the source that scripts/wrap-calls.sh writes.
#pragma once

// A C header may include these, which must not get C's linkage.
#include <cmath>
#include <complex>

#include "record/record.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.

// Defines what the linker's --wrap asks for. Unless it records, it leaves no frame on a stack.
#define SCIFUZZ_WRAP(symbol, headers, prototype, alias)                                       \
  extern "C" decltype(symbol) __real_##symbol;                                                \
  template <typename>                                                                         \
  struct Wrapper_##symbol;                                                                    \
  template <typename Result, typename... Parameters>                                          \
  struct Wrapper_##symbol<Result(Parameters...)> {                                            \
    static Result call(Parameters... arguments) __asm__("__wrap_" #symbol);                   \
  };                                                                                          \
  template <typename Result, typename... Parameters>                                          \
  Result Wrapper_##symbol<Result(Parameters...)>::call(Parameters... arguments) {             \
    if (!scifuzz::record::is_on) [[clang::musttail]]                                          \
      return __real_##symbol(arguments...);                                                   \
    return scifuzz::record::call({headers, prototype, alias}, __real_##symbol, arguments...); \
  }                                                                                           \
  template struct Wrapper_##symbol<decltype(symbol)>;

#define SCIFUZZ_CONSTANT(symbol, name)  \
  static const bool is_noted_##symbol = \
      scifuzz::record::note_constant(name, scifuzz::record::value_of(symbol));

// NOLINTEND(bugprone-macro-parentheses)
