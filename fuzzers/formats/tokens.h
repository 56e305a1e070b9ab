#pragma once

// For formats of text, whose fields are tokens.

#include <string>

#include "formats/format_map.h"

namespace scifuzz {

// The list's own copy of a name, which outlives the file as a field's name must.
std::string_view name_among(std::span<const std::string_view> names, std::string_view name,
                            std::string_view otherwise);

// Fills what is left of a longer token with spaces, so that the other fields keep their places.
void replace_token(Buffer& file, const Range& token, std::string_view text);

// The ends of the integer types, and the counts at which a size in bytes wraps around.
extern const Sizes edge_numbers;

// One of those, a small number, or a neighbour of `current`; sometimes negative.
std::string other_number(std::string_view current, Random& random);

// As FormatMap::resize: writes the value in decimal.
bool write_number(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);

}  // namespace scifuzz
