#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/format_map.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// A field that is at fault, or a whole structure.
struct Culprit {
  std::string structure;
  std::string field;  // `whole_structure` for all of it
  Range place;
  std::string value;
  std::optional<std::uint64_t> number;  // the value of an integer field
  std::string valid;                    // such as "4" or "at most 256"
  bool is_a_limit = true;               // of the format, and not only a value with which it reads
  std::string rule = {};                // the id of the one that it breaks
  Stack decoded_at = {};                // empty where that was not seen
};

inline constexpr const char* whole_structure = "(all of it)";

// At most three fields, or one structure; the most telling first.
using Cause = std::vector<Culprit>;
inline constexpr std::size_t most_culprits = 3;

// "dimension: name length = 400 (valid: at most 256)"
std::string describe_field(const Culprit& culprit);
// Its rule's sentence. Empty where it breaks none.
std::string_view rule_broken_by(const Culprit& culprit);
// Both of those.
std::string describe(const Culprit& culprit);
std::string describe(const Cause& cause);

// A number, or the first bytes in quotes.
std::string field_value(const FormatMap& map, Bytes file, const Field& field);

// `map` is that of `failing`, and `mended` has a valid value in the field's place.
Culprit blame(const FormatMap& map, std::string_view structure, const Field& field, Bytes failing,
              Bytes mended);

Culprit blame(const Breach& breach, Bytes failing);

// The ids of those that it breaks.
std::set<std::string_view> rules_broken(Mapper mapper, Bytes file);

// A cause that has been tried: `failing` shows the fault, and `mended`, which differs from it only
// in the cause, was opened and read without any.
struct Explanation {
  Cause cause;
  Buffer failing;
  Buffer mended;
};

// Whether the file has the cause's fields with their values, and its structures, wherever they are.
bool has_cause(const FormatMap& map, Bytes file, const Cause& cause);

// The file with its checksums repaired.
Buffer sealed(Mapper mapper, Buffer file);

}  // namespace scifuzz::repro
