// The round trips make each call of a library through CALL, which in a replay also prints it as C.
// What has been printed is then a standalone program that does the same.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "base/escape.h"
#include "base/text.h"
#include "protocol/status.h"

// A value, with the name that C knows it by.
#define NAMED(expression) (scifuzz::values::Term{expression, #expression})

// Calls a function of the library, whose arguments are integers, strings or terms.
#define CALL(function, ...) scifuzz::values::call("", #function, function, __VA_ARGS__)

// The same, where `prefix` starts the statement, as in "int status = ".
#define CALL_INTO(prefix, function, ...) \
  scifuzz::values::call(prefix, #function, function, __VA_ARGS__)

namespace scifuzz::values {

inline bool pauses_transcript = false;

bool is_transcribing();
void transcribe(const std::string& statement);

// Prints a statement only if this program lacks it: a read must not depend on an earlier one.
void transcribe_once(std::string_view statement);

void begin_program();
void begin_read();

// Such as "variable3".
std::string fresh_name(std::string_view stem);

template <typename Content>
struct Term {
  Content value;
  std::string text;
};
template <typename Content>
Term(Content, std::string) -> Term<Content>;

// Declares a C variable of type int.
Term<int> declare_int(std::string_view stem);
inline Term<int*> address_of(Term<int>& variable) { return {&variable.value, '&' + variable.text}; }

template <typename Item, typename Items>
Term<std::vector<Item>> array_term(std::string_view c_type, const Items& items) {
  Term<std::vector<Item>> term{{items.begin(), items.end()}, {}};
  if (is_transcribing()) {
    term.text = '(' + std::string(c_type) + "[]){" + (items.empty() ? "0" : joined(items)) + '}';
  }
  term.value.emplace_back();  // Some calls refuse a null pointer even for a scalar.
  return term;
}

// Converts to whichever pointer the function takes.
struct AnyPointer {
  void* memory;

  template <typename Pointee>
  operator Pointee*() const {
    return static_cast<Pointee*>(memory);
  }
};

template <typename Argument>
decltype(auto) value_of(const Argument& argument) {
  if constexpr (requires { argument.value.data(); }) {
    return argument.value.data();
  } else if constexpr (requires { argument.c_str(); }) {
    return argument.c_str();
  } else if constexpr (requires { argument.value; }) {
    return value_of(argument.value);
  } else if constexpr (requires { argument.id(); }) {
    return argument.id();
  } else {
    return (argument);
  }
}

template <typename Argument>
std::string spelling_of(const Argument& argument) {
  if constexpr (requires { argument.text; }) {
    return argument.text;
  } else if constexpr (std::is_null_pointer_v<Argument>) {
    return "NULL";
  } else if constexpr (std::is_integral_v<Argument>) {
    return std::to_string(argument);
  } else {
    std::string text = "\"";
    append_c_escaped(text, argument);
    return text + '"';
  }
}

// The name of the function that was called last.
const char*& last_call();

class CallObserver {
 public:
  virtual ~CallObserver() = default;
  virtual void before() = 0;
  // The transcript has kept the result by this prefix.
  virtual void after(const std::string& prefix, std::int64_t result) = 0;
};
inline CallObserver* call_observer = nullptr;

template <typename Result, typename... Parameters, typename... Arguments>
Result call(std::string prefix, const char* name, Result (*function)(Parameters...),
            const Arguments&... arguments) {
  last_call() = name;
  note_call(name);
  if (call_observer != nullptr && prefix.empty()) prefix = "status = ";
  if (is_transcribing()) {
    const std::vector<std::string> spellings{spelling_of(arguments)...};
    transcribe(prefix + name + '(' + joined(spellings, ", ") + ");");
  }
  if (call_observer != nullptr) call_observer->before();
  const Result result = function(static_cast<Parameters>(value_of(arguments))...);
  if (call_observer != nullptr) call_observer->after(prefix, static_cast<std::int64_t>(result));
  return result;
}

}  // namespace scifuzz::values
