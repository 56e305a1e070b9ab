#include "oracle/buffers.h"

#include <algorithm>

namespace scifuzz::values {

bool is_all(std::uint8_t byte, Bytes bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [&](std::uint8_t one) { return one == byte; });
}

std::string unwritten_text(Element type) {
  const std::array bytes{unwritten_byte, unwritten_byte};
  return traits(type).size <= bytes.size() ? text_of(type, bytes.data()) : "unwritten";
}

Data::Data(Element type, const std::vector<Value>& values)
    : bytes_(std::max<std::size_t>(values.size() * traits(type).size, 1)) {
  std::vector<std::string> literals;
  for (std::size_t index = 0; index < values.size(); ++index) {
    store(type, values[index], &bytes_[index * traits(type).size], arena_);
    if (is_transcribing()) literals.push_back(literal(type, values[index]));
  }
  transcribe_once(traits(type).definition);
  text_ = values.empty() ? "NULL"
                         : '(' + std::string(traits(type).c_type) + "[]){" + joined(literals) + '}';
}

Room::Room(Element type, std::uint64_t count)
    : type_(type), bytes_(count * traits(type).size, unwritten_byte) {
  bytes_.reserve(1);  // Some calls take a null pointer for a mistake.
  transcribe_once(traits(type).definition);
  transcribe(std::string(traits(type).c_type) + " got[" +
             std::to_string(std::max<std::uint64_t>(count, 1)) + "];");
  transcribe("memset(got, 0xa5, sizeof got);");
}

std::vector<std::string> Room::take_texts() {
  std::vector<std::string> texts;
  const std::size_t size = traits(type_).size;
  for (std::size_t offset = 0; offset < bytes_.size(); offset += size) {
    if (is_all(unwritten_byte, {&bytes_[offset], size})) {
      texts.push_back(unwritten_text(type_));
    } else {
      texts.push_back(text_of(type_, &bytes_[offset]));
      release(type_, &bytes_[offset]);
    }
  }
  return texts;
}

}  // namespace scifuzz::values
