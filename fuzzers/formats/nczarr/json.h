#pragma once

#include "base/bytes.h"

namespace scifuzz::nczarr {

// A value in a text that need not be well-formed JSON.
struct JsonValue : Range {
  enum Kind { text, word, list, object } kind;
  Range key = {};    // with its quotes; for an item of a list, that of the list
  Range entry = {};  // the value, its own key, and a comma

  [[nodiscard]] bool is_simple() const { return kind == text || kind == word; }
};

// In the order of their starts.
std::vector<JsonValue> values_of(std::string_view json);

}  // namespace scifuzz::nczarr
