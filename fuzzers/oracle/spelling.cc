#include "oracle/spelling.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "oracle/numbers.h"

namespace scifuzz::values::spelling {
namespace {

std::string tagged(const std::string& tag, const std::string& value) {
  return object({{tag, value}});
}

std::string hex(std::uint8_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {digits[byte >> 4], digits[byte & 15]};
}

std::string integers(std::span<const int> items) { return '[' + joined(items) + ']'; }

}  // namespace

std::string integer(long double exact) {
  const std::string digits = exact < 0 ? std::to_string(static_cast<std::int64_t>(exact))
                                       : std::to_string(static_cast<std::uint64_t>(exact));
  return std::abs(exact) < 0x1p53L ? digits : tagged("number", name(digits));
}

std::string real(double number) {
  if (std::isnan(number)) return tagged("number", name("NaN"));
  if (std::isinf(number)) return tagged("number", name(number < 0 ? "-Infinity" : "Infinity"));
  if (number == 0 && std::signbit(number)) return tagged("number", name("-0"));
  const std::string digits = text_of(Element::float64, reinterpret_cast<std::uint8_t*>(&number));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string name(std::string_view utf8) {
  std::string quoted = "\"";
  for (const std::uint8_t byte : as_bytes(utf8)) {
    const bool is_plain = byte >= ' ' && byte != '"' && byte != '\\';
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : "\\u00" + hex(byte);
  }
  return quoted + '"';
}

std::string names(std::vector<std::string> items) {
  for (std::string& item : items) item = name(item);
  return list(items);
}

std::string bytes(Bytes content) {
  std::string digits;
  for (const std::uint8_t byte : content) digits += hex(byte);
  return tagged("bytes", name(digits));
}

std::string text(std::string_view content) {
  const Bytes bare = as_bytes(content.substr(0, content.find_last_not_of('\0') + 1));
  const bool is_ascii =
      std::all_of(bare.begin(), bare.end(), [](std::uint8_t byte) { return byte < 128; });
  return is_ascii ? name(as_text(bare)) : bytes(bare);
}

std::string reference(std::string_view path) {
  return tagged("reference", path.empty() ? "null" : name(path));
}

std::string compound(const Members& members) { return tagged("fields", object(members)); }

std::string list(const std::vector<std::string>& items) { return '[' + joined(items) + ']'; }

std::string shape(const Extents& extents) { return '[' + joined(extents) + ']'; }

std::string object(const Members& members) {
  std::vector<std::string> items;
  for (const auto& [key, value] : members) items.push_back(name(key) + ':' += value);
  return '{' + joined(items) + '}';
}

std::string of(Element type, const Expected& cell) {
  using enum Element;
  if (cell.kind != Expected::Kind::value) return tagged("any", "true");
  Arena arena;
  std::array<std::uint8_t, 16> memory{};
  store(type, cell.value, memory.data(), arena);
  const Bytes stored{memory.data(), traits(type).size};
  switch (type) {
    case float32:
    case float64: return real(static_cast<double>(number_of(type, cell.value)));
    case character:
    case fixed_string: return text(as_text(stored));
    case string: return text(load<const char*>(stored.data()));
    case enumeration: return integer(load<short>(stored.data()));
    case bitfield: return integer(load<unsigned short>(stored.data()));
    case opaque: return bytes(stored);
    case array: return integers(load<std::array<int, 3>>(stored.data()));
    case sequence: {
      const auto [length, items] = load<Sequence>(stored.data());
      return integers({items, length});
    }
    case pair: {
      const auto [small, large] = load<Pair>(stored.data());
      return compound({{"first", integer(small)}, {"second", real(large)}});
    }
    case record: {
      const auto [number, label] = load<Record>(stored.data());
      return compound({{"first", integer(number)}, {"second", text(label)}});
    }
    default: return integer(number_of(type, cell.value));
  }
}

}  // namespace scifuzz::values::spelling
