#pragma once

#include <optional>
#include <string>

#include "formats/field.h"
#include "formats/rule.h"

namespace scifuzz {

// A field that breaks a rule.
struct Breach {
  const Rule* rule = nullptr;
  Stated field;

  // Values that would keep the rule. For a field that has only a few, the nearest.
  std::uint64_t least = 0;
  std::uint64_t most = unlimited;
  std::string_view wanted = {};  // in words, where those two do not say it

  // Where fields contradict each other, each has a breach, and all but the first have this.
  bool is_another_side = false;

  std::uint64_t subject = unlimited;  // see MapDraft

  [[nodiscard]] bool has_bounds() const { return least != 0 || most != unlimited; }
  [[nodiscard]] std::uint64_t nearest_valid() const { return std::clamp(field.value, least, most); }
  // Such as "4" or "at most 256".
  [[nodiscard]] std::string expected() const;
};

// In decimal, or in hexadecimal where it is large.
std::string number_text(std::uint64_t value);

// A number, or the first bytes in quotes.
std::string value_text(Bytes file, const Stated& field);

}  // namespace scifuzz
