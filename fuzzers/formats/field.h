#pragma once

#include <array>
#include <initializer_list>
#include <type_traits>

#include "base/bytes.h"

namespace scifuzz {

enum class FieldKind : std::uint8_t {
  signature,
  version,
  flags,
  code,  // a type, class or tag
  rank,
  count,
  size,
  address,  // of another structure in the file
  number,
  checksum,
  reserved,
  text,
  data,
};

// What a field or a structure is to the code that edits its format, which has an enum of them from
// 1 up. Names are only for people.
struct Role {
  Role() = default;
  template <typename Enum, typename = std::enable_if_t<std::is_enum_v<Enum>>>
  constexpr Role(Enum role) : number(static_cast<std::uint8_t>(role)) {}
  bool operator==(const Role&) const = default;

  std::uint8_t number = 0;
};

// The values that are worth giving a length or a count.
struct Sizes {
  std::array<std::uint64_t, 24> values = {};
  std::size_t count = 0;
};

// Each of the limits that a format or its library documents, and the numbers before and after it.
constexpr Sizes around(std::initializer_list<std::uint64_t> limits) {
  Sizes sizes;
  for (const std::uint64_t limit : limits) {
    for (const std::uint64_t size : {limit - 1, limit, limit + 1})
      sizes.values[sizes.count++] = size;
  }
  return sizes;
}

struct Field : Range {
  std::string_view name;
  FieldKind kind = FieldKind::data;
  std::size_t structure = 0;
  Role role = {};
  const Sizes* sizes = nullptr;  // for one that FormatMap::resize takes

  [[nodiscard]] bool is_integer() const {
    return kind != FieldKind::signature && kind < FieldKind::reserved && size <= 8;
  }
  [[nodiscard]] std::span<const std::uint64_t> sizes_to_try() const {
    return sizes == nullptr ? std::span<const std::uint64_t>{}
                            : std::span{sizes->values}.first(sizes->count);
  }
};

// A field with its value. It is false where the file has no such field.
struct Stated : Range {
  std::uint64_t value = 0;
  std::string_view structure = {};
  std::string_view name = {};
  bool is_a_number = false;

  explicit operator bool() const { return size != 0; }
};

}  // namespace scifuzz
