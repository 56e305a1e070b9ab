// The types that the round trips write, which both libraries lay out alike in memory.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>

#include "base/bytes.h"

namespace scifuzz::values {

enum class Element {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float32,
  float64,
  character,
  string,       // char*
  enumeration,  // of shorts
  opaque,       // 5 bytes
  sequence,     // of ints
  pair,         // a compound of numbers, with padding
  record,       // a compound with a string
  fixed_string,
  bitfield,
  array,  // of 3 ints
  reference,
  crowd,  // a compound of many shorts
  bulk,   // a compound of an int and 64 KiB
};

inline constexpr std::size_t crowd_members = 300;
inline constexpr std::size_t bulk_bytes = 64 * kibibyte;

struct Pair {
  signed char small;
  double large;
};
struct Record {
  int number;
  const char* name;
};
// Both nc_vlen_t and hvl_t.
struct Sequence {
  std::size_t length;
  const int* items;
};
inline constexpr std::array<short, 4> enumerators{0, 1, -7, 300};

struct ElementTraits {
  std::string_view name;  // as a witness has it
  std::string_view c_type;
  std::size_t size;
  std::string_view definition = {};  // of `c_type`
};
const ElementTraits& traits(Element type);

// Throws for an unknown name.
Element element_named(std::string_view name);

inline bool is_number(Element type) { return type <= Element::float64; }
inline bool is_integer(Element type) { return type <= Element::uint64; }
bool holds_pointers(Element type);

// Fewer for the large types, whose arrays would be slow.
std::uint64_t most_cells_of(Element type, std::uint64_t usual);

// For signatures: "integer", "float", or the name.
std::string_view class_of(Element type);

// A number's bits. For another type, a seed that its content is made from; zero makes it empty.
using Value = std::uint64_t;

// Keeps what stored strings and sequences point at.
using Arena = std::deque<Buffer>;
void store(Element type, Value value, std::uint8_t* memory, Arena& arena);

// Frees what the library allocated for an element.
void release(Element type, const std::uint8_t* memory);

// Exact: elements are equal when their texts are. A null string counts as empty.
std::string text_of(Element type, const std::uint8_t* memory);
std::string text_of(Element type, Value value);

// A C initializer.
std::string literal(Element type, Value value);

// A C expression that is true when `*element` differs from `expected`.
std::string_view c_difference(Element type);

}  // namespace scifuzz::values
