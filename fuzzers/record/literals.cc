#include "record/literals.h"

#include <array>
#include <cmath>

#include "base/escape.h"

namespace scifuzz::record {

std::uint64_t bits_at(const void* address, Type type) {
  const auto* bytes = static_cast<const std::uint8_t*>(address);
  const bool is_signed = type.kind == Type::integer;
  switch (type.size) {
    case 1: return is_signed ? std::uint64_t(load<std::int8_t>(bytes)) : *bytes;
    case 2:
      return is_signed ? std::uint64_t(load<std::int16_t>(bytes)) : load<std::uint16_t>(bytes);
    case 4:
      return is_signed ? std::uint64_t(load<std::int32_t>(bytes)) : load<std::uint32_t>(bytes);
    default: return load<std::uint64_t>(bytes);
  }
}

bool is_a_number(Type type) {
  return type.kind == Type::integer || type.kind == Type::natural || type.kind == Type::real;
}

std::string number_literal(const void* address, Type type) {
  const std::uint64_t bits = bits_at(address, type);
  if (type.kind == Type::integer) return std::to_string(static_cast<std::int64_t>(bits));
  if (type.kind != Type::real) return std::to_string(bits) + (bits >> 63 != 0 ? "u" : "");
  const auto* bytes = static_cast<const std::uint8_t*>(address);
  const double value = type.size == sizeof(float) ? load<float>(bytes) : load<double>(bytes);
  if (!std::isfinite(value))
    return std::isnan(value) ? "0.0 / 0" : value > 0 ? "1.0 / 0" : "-1.0 / 0";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.17g", value);
  // A variadic function must not get an integer.
  return text.data() + std::string(std::strpbrk(text.data(), ".e") == nullptr ? ".0" : "");
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char& letter : text) {
    // They would be taken for a variable of the record, a trigraph, or a blank in a test's frame.
    if (letter == '$' || letter == '?' || letter == '@') {
      literal += letter == '$' ? "\\044" : letter == '?' ? "\\077" : "\\100";
    } else {
      append_c_escaped(literal, {&letter, 1});
    }
  }
  return literal + '"';
}

Bytes significant_part(Bytes content, Type element) {
  const std::size_t size = as_text(content).find_last_not_of('\0') + 1;
  const std::size_t step = is_a_number(element) ? element.size : 1;
  return content.first(std::min((size + step - 1) / step, content.size() / step) * step);
}

std::string array_literal(Bytes content, Type element) {
  if (!is_a_number(element)) return string_literal(as_text(content));
  std::string numbers;
  for (std::size_t offset = 0; offset + element.size <= content.size(); offset += element.size)
    numbers += (offset == 0 ? "" : ", ") + number_literal(&content[offset], element);
  return '{' + (numbers.empty() ? "0" : numbers) + '}';
}

}  // namespace scifuzz::record
