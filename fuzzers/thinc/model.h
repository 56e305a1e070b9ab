#pragma once

// The sparse linear model of thinc 5 to 7. docs/formats.md gives the layout.

#include <map>
#include <vector>

#include "base/little_endian.h"

namespace scifuzz::thinc {

struct Weight {
  std::int32_t key;
  float value;

  // By bits, so that a NaN equals itself.
  bool operator==(const Weight& other) const {
    return key == other.key &&
           std::bit_cast<std::uint32_t>(value) == std::bit_cast<std::uint32_t>(other.value);
  }
};

// In memory a row ends at its first negative key, and the reader puts this one there.
inline constexpr Weight sentinel{-2, 0};
using Row = std::vector<Weight>;

struct Model {
  std::int32_t capacity = 0;          // of the original's hash table; nothing is allocated by it
  std::map<std::uint64_t, Row> rows;  // by feature id

  bool operator==(const Model&) const = default;
};

// Of rows with one id the last wins. Throws Refusal, naming the field.
Model read_model(Bytes file);

// Writes each row up to its first negative key, sorted by key. Throws Refusal.
Buffer write_model(const Model& model);

// As a row comes back from a file: cut, sorted and ended.
Row normalized(Row row);

}  // namespace scifuzz::thinc
