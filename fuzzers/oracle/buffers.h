// The memory on the caller's side of a round trip's writes and reads.
#pragma once

#include "oracle/element.h"
#include "oracle/transcript.h"

namespace scifuzz::values {

// Fills a buffer before a read, so that an element which is never written shows.
inline constexpr std::uint8_t unwritten_byte = 0xa5;
bool is_all(std::uint8_t byte, Bytes bytes);

// What an element that was never written reads as. Any small one may be a real value.
std::string unwritten_text(Element type);

class Data {
 public:
  Data(Element type, const std::vector<Value>& values);

  // Valid while this lives.
  Term<AnyPointer> term() { return {{bytes_.data()}, text_}; }

 private:
  Arena arena_;
  Buffer bytes_;
  std::string text_;
};

// What the library said to a read.
struct Answer {
  std::string error = {};  // the call that failed
  bool range_error = false;
  std::vector<std::string> texts = {};
};

// The buffer of one read, which C knows as `got`. It has the exact size, so that the sanitizer sees
// the library overrun it.
class Room {
 public:
  Room(Element type, std::uint64_t count);

  Term<AnyPointer> term() { return {{bytes_.data()}, "(void*)got"}; }
  [[nodiscard]] Bytes bytes() const { return bytes_; }

  // After a read that succeeded. It frees what the elements point at, so call it once.
  std::vector<std::string> take_texts();

 private:
  Element type_;
  Buffer bytes_;
};

}  // namespace scifuzz::values
