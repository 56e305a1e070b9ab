// Writes down the calls that a target makes of its library: protocol/call_record.h. The linker
// sends a replayer's calls here, through wrappers.h.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "record/value.h"

namespace scifuzz::record {

struct Function {
  const char* headers;     // the lines that include them
  const char* prototype;   // as the compiler prints it
  const char* alias = "";  // by which its users know it
};

// It is off within a call, so what the library calls, or calls back, is not written down.
inline bool is_on = false;

// `input` must outlive the process.
void start(const char* record_path, const std::uint8_t* input, std::size_t size);

void note_call(const Function& function, std::initializer_list<Value> arguments);
void note_return(const Value& result);

// A handle that the library exports as a variable.
bool note_constant(const char* name, const Value& value);

// Adds a block of C in which $ stands for a handle, for a check that is no single call.
void add_check(const char* code, const void* handle);

// A target calls this itself where no wrapper can: for a function that is variadic, or that it
// knows only by its address.
template <typename Real, typename... Arguments>
auto call(const Function& function, Real* real, Arguments... arguments) {
  using Result = decltype(real(arguments...));
  if (!is_on) return real(arguments...);
  note_call(function, {value_of(arguments)...});
  if constexpr (std::is_void_v<Result>) {
    real(arguments...);
    note_return({});
  } else {
    const Result result = real(arguments...);
    note_return(value_of(result));
    return result;
  }
}

}  // namespace scifuzz::record
