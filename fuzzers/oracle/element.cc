#include "oracle/element.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "base/escape.h"
#include "base/text.h"
#include "oracle/numbers.h"

namespace scifuzz::values {
namespace {

using enum Element;

using Triple = std::array<int, 3>;

constexpr std::array<ElementTraits, 23> all_traits{{
    {"int8", "signed char", 1},
    {"uint8", "unsigned char", 1},
    {"int16", "short", 2},
    {"uint16", "unsigned short", 2},
    {"int32", "int", 4},
    {"uint32", "unsigned", 4},
    {"int64", "long long", 8},
    {"uint64", "unsigned long long", 8},
    {"float32", "float", 4},
    {"float64", "double", 8},
    {"character", "char", 1},
    {"string", "string", sizeof(char*), "typedef const char* string;"},
    {"enumeration", "short", 2},
    {"opaque", "opaque", 5, "typedef struct { unsigned char bytes[5]; } opaque;"},
    {"sequence", "sequence", sizeof(Sequence), "typedef struct { size_t len; int* p; } sequence;"},
    {"pair", "pair", sizeof(Pair), "typedef struct { signed char small; double large; } pair;"},
    {"record", "record", sizeof(Record), "typedef struct { int number; char* name; } record;"},
    {"fixed-string", "fixed", 6, "typedef struct { char letters[6]; } fixed;"},
    {"bitfield", "unsigned short", 2},
    {"array", "triple", sizeof(Triple), "typedef struct { int items[3]; } triple;"},
    {"reference", "hobj_ref_t", 8},
    {"crowd", "crowd", crowd_members * sizeof(short),
     "typedef struct { short members[300]; } crowd;"},
    {"bulk", "bulk", sizeof(int) + bulk_bytes,
     "typedef struct { int first; unsigned char second[65536]; } bulk;"},
}};

template <typename Content>
void put(std::uint8_t* memory, const Content& content) {
  std::memcpy(memory, &content, sizeof content);
}

const char* stored_string(Value seed, Arena& arena) {
  std::string text;
  if (seed != 0) text = "s" + std::to_string(seed % 1000) + (seed % 5 == 0 ? "é温" : "");
  if (seed % 64 == 63) text += std::string(300, 'x');
  return as_text(arena.emplace_back(text.c_str(), text.c_str() + text.size() + 1)).data();
}

Sequence stored_sequence(Value seed, Arena& arena) {
  const std::size_t length = seed % 4;
  Buffer& items = arena.emplace_back(length * sizeof(int));
  for (std::size_t index = 0; index < length; ++index) {
    put(&items[index * sizeof(int)], static_cast<int>(seed % 1000 + index));
  }
  return {length, reinterpret_cast<const int*>(items.data())};
}

// All but a few are zero, so that a report's program stays short.
template <typename Item>
void put_sparsely(std::uint8_t* memory, std::size_t count, int number) {
  for (const std::size_t index : {0UL, static_cast<std::size_t>(number) % count, count - 1})
    put(memory + index * sizeof(Item), static_cast<Item>(number));
}

template <typename Item>
std::string sparse_text(Bytes bytes) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> shown;
  for (std::size_t at = 0; at < bytes.size() && shown.size() < most_shown; at += sizeof(Item)) {
    if (const auto item = load<Item>(&bytes[at]); item != 0 || at == 0)
      shown.push_back('[' + std::to_string(at / sizeof(Item)) + "]=" + std::to_string(item));
  }
  return '{' + joined(shown) + '}';
}

std::string quoted(std::string_view text) {
  std::string out = "\"";
  append_c_escaped(out, text);
  return out + '"';
}

std::string string_text(const char* text) { return quoted(text == nullptr ? "" : text); }

template <typename Float>
std::string float_text(Float number) {
  std::array<char, 32> text{};
  if (std::isnan(number)) return "nan";
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace

const ElementTraits& traits(Element type) { return all_traits[static_cast<std::size_t>(type)]; }

Element element_named(std::string_view name) {
  const auto* found = std::find_if(all_traits.begin(), all_traits.end(),
                                   [&](const ElementTraits& one) { return one.name == name; });
  if (found == all_traits.end()) throw std::runtime_error("unknown type " + printable(name));
  return static_cast<Element>(found - all_traits.begin());
}

bool holds_pointers(Element type) { return type == string || type == sequence || type == record; }

std::uint64_t most_cells_of(Element type, std::uint64_t usual) {
  return type == bulk ? 4 : type == crowd ? 40 : usual;
}

std::string_view class_of(Element type) {
  return is_integer(type) ? "integer" : is_number(type) ? "float" : traits(type).name;
}

void store(Element type, Value value, std::uint8_t* memory, Arena& arena) {
  const int small = static_cast<int>(value % 1000);
  std::fill_n(memory, traits(type).size, 0);
  switch (type) {
    case string: return put(memory, stored_string(value, arena));
    case enumeration: return put(memory, enumerators[value % enumerators.size()]);
    case sequence: return put(memory, stored_sequence(value, arena));
    case array: return put(memory, Triple{small, -small, 7 * small});
    case pair:
      put(memory, static_cast<signed char>(value));
      return put(memory + offsetof(Pair, large), small / 4.0);
    case record:
      put(memory, small);
      return put(memory + offsetof(Record, name), stored_string(value, arena));
    case crowd: return put_sparsely<short>(memory, crowd_members, small);
    case bulk:
      put(memory, small);
      return put_sparsely<std::uint8_t>(memory + sizeof(int), bulk_bytes, small);
    case fixed_string:
      if (value != 0) std::to_string(value).copy(reinterpret_cast<char*>(memory), 6);
      return;
    default: std::memcpy(memory, &value, traits(type).size);
  }
}

void release(Element type, const std::uint8_t* memory) {
  if (type == string) std::free(load<char*>(memory));
  if (type == record) std::free(load<char*>(memory + offsetof(Record, name)));
  if (type == sequence) std::free(load<int*>(memory + offsetof(Sequence, items)));
}

std::string text_of(Element type, const std::uint8_t* memory) {
  const Bytes bytes{memory, traits(type).size};
  switch (type) {
    case float32: return float_text(load<float>(memory));
    case float64: return float_text(load<double>(memory));
    case character: return std::to_string(int{load<signed char>(memory)});
    case enumeration: return std::to_string(load<short>(memory));
    case bitfield: return std::to_string(load<unsigned short>(memory));
    case uint64:
    case reference: return std::to_string(load<std::uint64_t>(memory));
    case string: return string_text(load<const char*>(memory));
    case opaque: return "{{" + joined(bytes) + "}}";
    case array: return "{{" + joined(load<Triple>(memory)) + "}}";
    case crowd: return '{' + sparse_text<short>(bytes) + '}';
    case bulk:
      return '{' + std::to_string(load<int>(memory)) + ',' +
             sparse_text<std::uint8_t>(bytes.subspan(sizeof(int))) + '}';
    case fixed_string:
      return '{' + quoted(as_text(bytes).substr(0, as_text(bytes).find('\0'))) + '}';
    case sequence: {
      const auto [length, items] = load<Sequence>(memory);
      return '{' + joined(std::span{items, length}) + '}';
    }
    case pair: {
      const auto [small, large] = load<Pair>(memory);
      return '{' + std::to_string(int{small}) + ',' + float_text(large) + '}';
    }
    case record: {
      const auto [number, name] = load<Record>(memory);
      return '{' + std::to_string(number) + ',' + string_text(name) + '}';
    }
    default: return std::to_string(static_cast<std::int64_t>(number_at(type, memory)));
  }
}

std::string text_of(Element type, Value value) {
  Arena arena;
  Buffer memory(traits(type).size);
  store(type, value, memory.data(), arena);
  return text_of(type, memory.data());
}

std::string literal(Element type, Value value) {
  std::string text = text_of(type, value);
  if (type == sequence) {
    return value % 4 == 0 ? "{0,NULL}" : '{' + std::to_string(value % 4) + ",(int[])" + text + '}';
  }
  if (type == uint64) return text + 'u';
  if (text == "-9223372036854775808" && type == int64) return "-9223372036854775807-1";
  if (type != float32 && type != float64) return text;
  if (text == "nan") return "NAN";
  if (text.ends_with("inf")) return text[0] == '-' ? "-INFINITY" : "INFINITY";
  if (text.find_first_of(".e") == std::string::npos) text += '.';
  return type == float32 ? text + 'f' : text;
}

std::string_view c_difference(Element type) {
  switch (type) {
    case float32:
    case float64: return "isnan(expected) ? !isnan(*element) : memcmp(element, &expected, size)";
    case string: return R"(strcmp(*element ? *element : "", expected))";
    case sequence:
      return "element->len != expected.len ||\n"
             "    (expected.len && memcmp(element->p, expected.p, expected.len * sizeof(int)))";
    case pair: return "element->small != expected.small || element->large != expected.large";
    case record:
      return "element->number != expected.number ||\n"
             R"(    strcmp(element->name ? element->name : "", expected.name))";
    default: return "memcmp(element, &expected, size)";
  }
}

}  // namespace scifuzz::values
