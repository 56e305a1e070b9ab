#pragma once

#include <functional>
#include <span>

#include "formats/registry.h"

namespace scifuzz {

// The engine's own mutation: changes the first `size` bytes of `room`, and returns the new size.
using PlainMutation = std::function<std::size_t(std::span<std::uint8_t> room, std::size_t size)>;

// One, for an engine that lends none.
std::size_t change_a_byte(std::span<std::uint8_t> room, std::size_t size, std::mt19937& random);

// Changes a file, mostly one field at a time, and repairs its checksums. The result is an ordinary
// file: no library needs a patch to get past them. `donor` is another input to take parts from, and
// may be empty. For a format that maps nothing, all mutation is plain.
void mutate(const Format& format, Buffer& file, Bytes donor, std::size_t max_size, unsigned seed,
            const PlainMutation& plain);

// Stands for a kind of change, such as "a dataspace's rank became large".
using Change = std::size_t;

// The two halves of mutate(), for a caller that may want another change first. `map` is that of the
// file before the change.
Change make_change(const Format& format, const FormatMap& map, Buffer& file, Bytes donor,
                   std::size_t max_size, unsigned seed, const PlainMutation& plain);
// The same for a given field, and sometimes another of its structure.
Change change_field(const Format& format, const FormatMap& map, Buffer& file, const Field& field,
                    unsigned seed, const PlainMutation& plain);
void repair(const Format& format, const FormatMap& map, Buffer& file);

}  // namespace scifuzz
