#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace scifuzz {

enum class Severity {
  error,      // no sound file breaks it
  tolerated,  // real writers break it, so a reader must cope
};

// What a format demands of a file. It never describes a library's bug.
struct Rule {
  std::string_view id;  // starts with its format's name, and never changes
  std::string_view says;
  std::string_view source;
  Severity severity = Severity::error;

  [[nodiscard]] constexpr std::string_view format() const { return id.substr(0, id.find('.')); }
  [[nodiscard]] constexpr bool is_an_error() const { return severity == Severity::error; }
  [[nodiscard]] constexpr std::string_view severity_name() const {
    return is_an_error() ? "error" : "tolerated";
  }
};

template <std::size_t size>
struct RuleName {
  constexpr RuleName(const char (&name)[size]) { std::copy_n(name, size, text); }
  char text[size] = {};
};

constexpr const Rule& rule_in(std::span<const Rule> rules, std::string_view name) {
  const std::size_t prefix = rules[0].format().size() + 1;
  return *std::find_if(rules.begin(), rules.end(),
                       [&](const Rule& rule) { return rule.id.substr(prefix) == name; });
}

// After a format's table, so that its parser can write "name.length"_rule. A name that is not in
// the table does not compile.
#define SCIFUZZ_NAME_RULES(table)                           \
  template <RuleName name>                                  \
  constexpr const Rule& operator""_rule() {                 \
    constexpr const Rule& rule = rule_in(table, name.text); \
    static_assert(!rule.id.empty());                        \
    return rule;                                            \
  }

}  // namespace scifuzz
