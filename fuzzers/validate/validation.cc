#include "validate/validation.h"

#include <algorithm>

namespace scifuzz {

Validation::State Validation::state(bool is_strict) const {
  const auto counts = [&](const Breach& breach) { return is_strict || breach.rule->is_an_error(); };
  if (std::any_of(breaches.begin(), breaches.end(), counts)) return State::invalid;
  return unchecked.empty() ? State::valid : State::unknown;
}

std::string_view name_of(Validation::State state) {
  constexpr std::array<std::string_view, 3> names{"valid", "invalid", "unknown"};
  return names[static_cast<std::size_t>(state)];
}

Validation validate(Bytes file, const Format& format) {
  if (format.rules.empty()) return {format.name, {}, "its format has no rules"};
  const Format& base = format_named(format.family());
  if (!base.recognizes(file)) return {format.name, {}, "it lacks its format's signature"};
  FormatMap map = format.map(file, Purpose::validating);
  std::erase_if(map.breaches, [](const Breach& breach) { return breach.is_another_side; });
  return {map.is_marked ? format.name : base.name, std::move(map.breaches), map.unchecked};
}

// The marks of a format that builds on another may be anywhere, so only its parser looks for them.
Validation validate(Bytes file) {
  const Format* chosen = nullptr;
  for (const Format* format : all_formats()) {
    const auto recognizes = format_named(format->family()).recognizes;
    // A signature that is further in may be a part of another format's values.
    const bool prevails = chosen == nullptr || chosen->name == format->builds_on ||
                          format_named(chosen->family()).follows_user_block;
    if (prevails && recognizes != nullptr && recognizes(file)) chosen = format;
  }
  return chosen != nullptr ? validate(file, *chosen)
                           : Validation{{}, {}, "it has the signature of no format that is known"};
}

std::vector<const Rule*> rules_of(const Format& format) {
  std::vector<const Rule*> rules;
  for (const Format* own : {&format_named(format.builds_on), &format}) {
    for (const Rule& rule : own->rules) rules.push_back(&rule);
  }
  return rules;
}

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
  for (const Format* format : all_formats()) {
    for (const Rule& rule : format->rules) rules.push_back(&rule);
  }
  return rules;
}

const Rule* rule_named(std::string_view id) {
  for (const Rule* rule : all_rules()) {
    if (rule->id == id) return rule;
  }
  return nullptr;
}

}  // namespace scifuzz
