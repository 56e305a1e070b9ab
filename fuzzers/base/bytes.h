#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

namespace scifuzz {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

inline constexpr std::uint64_t kibibyte = 1024;
inline constexpr std::uint64_t mebibyte = 1024 * kibibyte;
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <typename Value>
Value load(const std::uint8_t* memory) {
  Value value;
  std::memcpy(&value, memory, sizeof value);
  return value;
}

// Sizes that come from a file saturate, so that a lie ends up over budget and not near zero.
inline std::uint64_t saturating_multiply(std::uint64_t left, std::uint64_t right) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? unlimited : product;
}

inline std::uint64_t saturating_add(std::uint64_t left, std::uint64_t right) {
  std::uint64_t sum = 0;
  return __builtin_add_overflow(left, right, &sum) ? unlimited : sum;
}

template <typename Extents>
std::uint64_t element_count(const Extents& extents) {
  std::uint64_t count = 1;
  for (const auto extent : extents) count = saturating_multiply(count, extent);
  return count;
}

// Not one to store: it differs between standard libraries.
inline std::size_t hash_of(Bytes bytes) { return std::hash<std::string_view>{}(as_text(bytes)); }

struct Range {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  [[nodiscard]] std::uint64_t end() const { return offset + size; }
  [[nodiscard]] bool holds(const Range& inner) const {
    return offset <= inner.offset && inner.end() <= end();
  }
};

}  // namespace scifuzz
