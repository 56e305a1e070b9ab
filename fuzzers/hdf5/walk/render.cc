#include "hdf5/walk/render.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

#include "base/bytes.h"
#include "base/escape.h"
#include "hdf5/walk/references.h"

namespace scifuzz::hdf5 {
namespace {

using Kind = MemoryType::Kind;

template <typename Int8, typename Int16, typename Int32, typename Int64>
Int64 load_integer(std::size_t size, const std::uint8_t* element) {
  switch (size) {
    case 1: return load<Int8>(element);
    case 2: return load<Int16>(element);
    case 4: return load<Int32>(element);
    default: return load<Int64>(element);
  }
}

std::uint64_t load_unsigned(std::size_t size, const std::uint8_t* element) {
  return load_integer<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(size, element);
}

template <typename Float>
void render_float(const std::uint8_t* element, std::string& out, const Style& style) {
  std::array<char, 48> text;
  const int digits = style.exact ? std::numeric_limits<Float>::max_digits10 : 6;
  char* const end = text.data() + text.size();
  out.append(text.data(), std::to_chars(text.data(), end, load<Float>(element),
                                        std::chars_format::general, digits)
                              .ptr);
}

// libc++'s std::to_chars narrows it to a double.
void render_long_double(const std::uint8_t* element, std::string& out, const Style& style) {
  std::array<char, 64> text;
  const int digits = style.exact ? std::numeric_limits<long double>::max_digits10 : 6;
  std::snprintf(text.data(), text.size(), "%.*Lg", digits, load<long double>(element));
  out += text.data();
}

void render_text(std::string_view text, std::string& out) {
  out += '"';
  append_c_escaped(out, text);
  out += '"';
}

void render_hex_byte(std::uint64_t byte, std::string& out) {
  constexpr std::string_view digits = "0123456789abcdef";
  out += {digits[(byte >> 4) & 15], digits[byte & 15]};
}

void render_list(const MemoryType& base, const std::uint8_t* first, std::size_t length,
                 std::string& out, const Style& style) {
  out += '[';
  for (std::size_t index = 0; index < length && out.size() < style.limit; ++index) {
    if (index != 0) out += ',';
    render(base, first + index * base.size, out, style);
  }
  out += ']';
}

void render_complex(const MemoryType& part, const std::uint8_t* element, std::string& out,
                    const Style& style) {
  render(part, element, out, style);
  const std::size_t imaginary = out.size();
  render(part, element + part.size, out, style);
  if (out[imaginary] != '-') out.insert(imaginary, 1, '+');
  out += 'i';
}

void render_enumeration(const MemoryType& type, const std::uint8_t* element, std::string& out) {
  const std::string_view value = as_text({element, type.size});
  const auto entry = std::partition_point(type.names.begin(), type.names.end(),
                                          [&](const auto& named) { return named.first < value; });
  if (entry == type.names.end() || entry->first != value)
    return render(type.parts[0], element, out);
  append_c_escaped(out, entry->second);
}

}  // namespace

void render(const MemoryType& type, const std::uint8_t* element, std::string& out,
            const Style& style) {
  switch (type.kind) {
    case Kind::signed_integer:
      out += std::to_string(
          load_integer<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(type.size, element));
      return;
    case Kind::unsigned_integer: out += std::to_string(load_unsigned(type.size, element)); return;
    case Kind::floating:
      if (type.size == sizeof(float)) return render_float<float>(element, out, style);
      if (type.size == sizeof(double)) return render_float<double>(element, out, style);
      return render_long_double(element, out, style);
    case Kind::fixed_string: {
      const std::string_view padded = as_text({element, type.size});
      return render_text(padded.substr(0, padded.find_last_not_of('\0') + 1), out);
    }
    case Kind::variable_string:
      if (const auto* text = load<const char*>(element)) return render_text(text, out);
      out += style.exact ? R"("")" : "NULL";
      return;
    case Kind::enumeration: return render_enumeration(type, element, out);
    case Kind::complex: return render_complex(type.parts[0], element, out, style);
    case Kind::compound:
      out += '{';
      for (const MemoryType& member : type.parts) {
        if (&member != type.parts.data()) out += ',';
        render(member, element + member.offset, out, style);
      }
      out += '}';
      return;
    case Kind::array: return render_list(type.parts[0], element, type.length, out, style);
    case Kind::sequence: {
      const auto sequence = load<hvl_t>(element);
      return render_list(type.parts[0], static_cast<std::uint8_t*>(sequence.p), sequence.len, out,
                         style);
    }
    case Kind::bitfield:
      out += "0x";
      for (std::size_t byte = type.size; byte-- > 0;) {
        render_hex_byte(load_unsigned(type.size, element) >> (8 * byte), out);
      }
      return;
    case Kind::reference:
      return render_text(style.follows_references ? target_of_reference(element) : "", out);
    default:
      out += "0x";
      for (const std::uint8_t byte : Bytes{element, type.size}) render_hex_byte(byte, out);
  }
}

}  // namespace scifuzz::hdf5
