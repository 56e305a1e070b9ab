#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace scifuzz::repro {

// The exit statuses of every verb.
inline constexpr int nothing_found = 0;
inline constexpr int something_found = 1;
inline constexpr int could_not_work = 2;

// What no second try can mend.
struct MachineFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Ends the verb with this message and `could_not_work`.
template <typename... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
  throw std::runtime_error(fmt::format(message, std::forward<Values>(values)...));
}

}  // namespace scifuzz::repro
