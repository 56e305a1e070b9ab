#pragma once

// Reading and writing the packed little-endian formats.

#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>

#include "base/bytes.h"

namespace scifuzz {

static_assert(std::endian::native == std::endian::little);

// Why a reader will not take a file, or a writer a value. The message starts with the field.
struct Refusal : std::runtime_error {
  Refusal(std::string_view field, const std::string& reason)
      : std::runtime_error(std::string(field) + ": " + reason) {}
};

// The file ends before the field does.
struct CutShort : Refusal {
  using Refusal::Refusal;
};

class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  Bytes take(std::string_view field, std::uint64_t count, std::uint64_t element_size = 1) {
    const std::uint64_t size = saturating_multiply(count, element_size);
    if (size > rest_.size()) {
      throw CutShort(field, "needs " + (size == unlimited ? "2^64 or more" : std::to_string(size)) +
                                " bytes, and the file has " + std::to_string(rest_.size()) +
                                " left");
    }
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <typename Value>
  Value read(std::string_view field) {
    Value value;
    std::memcpy(&value, take(field, sizeof value).data(), sizeof value);
    return value;
  }

 private:
  Bytes rest_;
};

inline void append(Buffer& out, Bytes bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <typename Value>
void append_value(Buffer& out, Value value) {
  append(out, {reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

}  // namespace scifuzz
