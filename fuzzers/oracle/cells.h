#pragma once

#include <optional>
#include <string>

#include "oracle/element.h"

namespace scifuzz::values {

// The elements of one read of any type, in a form that can be compared: numbers as their bytes, so
// that a NaN equals itself, and the rest as text, so that padding and pointers do not count.
class Cells {
 public:
  // The buffer was filled with `marker` before the read.
  Cells(Element number, Buffer bytes, std::uint8_t marker)
      : number_(number), bytes_(std::move(bytes)), marker_(marker) {}

  struct Text {
    std::string content;
    bool looks_unwritten = false;
  };
  explicit Cells(std::vector<Text> texts) : texts_(std::move(texts)) {}

  [[nodiscard]] std::size_t size() const {
    return number_ ? bytes_.size() / traits(*number_).size : texts_.size();
  }
  [[nodiscard]] std::optional<Element> number() const { return number_; }
  [[nodiscard]] Bytes bytes(std::size_t index, std::size_t count = 1) const;

  // A small element may look so by chance.
  [[nodiscard]] bool looks_unwritten(std::size_t index) const;
  [[nodiscard]] std::string text(std::size_t index) const;

  // With a conversion, where `other` has another numeric type and the value fits that exactly.
  [[nodiscard]] bool agrees(std::size_t index, const Cells& other, std::size_t other_index) const;

  // Whether a number can be converted without any loss.
  [[nodiscard]] bool fits(std::size_t index, Element type) const;

  void append(const Cells& more);

  bool has_range_error = false;  // as the library says of a conversion

 private:
  std::optional<Element> number_;
  Buffer bytes_;
  std::uint8_t marker_ = 0;
  std::vector<Text> texts_;
};

}  // namespace scifuzz::values
