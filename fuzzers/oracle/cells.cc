#include "oracle/cells.h"

#include <cmath>

#include "oracle/buffers.h"
#include "oracle/numbers.h"

namespace scifuzz::values {

Bytes Cells::bytes(std::size_t index, std::size_t count) const {
  const std::size_t width = traits(*number_).size;
  return Bytes{bytes_}.subspan(index * width, count * width);
}

bool Cells::looks_unwritten(std::size_t index) const {
  return number_ ? is_all(marker_, bytes(index)) : texts_[index].looks_unwritten;
}

std::string Cells::text(std::size_t index) const {
  constexpr std::size_t longest = 200;
  if (looks_unwritten(index) && (!number_ || traits(*number_).size > 2)) return "nothing";
  if (!number_) return texts_[index].content.substr(0, longest);
  return text_of(*number_, bytes(index).data()) + (looks_unwritten(index) ? " or nothing" : "");
}

bool Cells::agrees(std::size_t index, const Cells& other, std::size_t other_index) const {
  if (!number_) return texts_[index].content == other.texts_[other_index].content;
  const std::string_view theirs = as_text(other.bytes(other_index));
  if (number_ == other.number_) return as_text(bytes(index)) == theirs;
  const long double value = number_at(*number_, bytes(index).data());
  const Conversion expected = convert(value, *other.number_);
  if (expected.fit != Conversion::Fit::exact) return true;
  if (std::isnan(value)) return std::isnan(number_at(*other.number_, as_bytes(theirs).data()));
  // A library may take an infinity to be out of a narrower type's range.
  return std::isinf(value) || std::memcmp(&expected.value, theirs.data(), theirs.size()) == 0;
}

bool Cells::fits(std::size_t index, Element type) const {
  const long double value = number_at(number_.value(), bytes(index).data());
  return std::isfinite(value) && convert(value, type).fit == Conversion::Fit::exact;
}

void Cells::append(const Cells& more) {
  bytes_.insert(bytes_.end(), more.bytes_.begin(), more.bytes_.end());
  texts_.insert(texts_.end(), more.texts_.begin(), more.texts_.end());
}

}  // namespace scifuzz::values
