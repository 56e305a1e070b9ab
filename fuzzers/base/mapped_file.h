#pragma once

#include <string>

#include "base/bytes.h"

namespace scifuzz {

// A file of any size as memory, of which only what is touched is read. Changes stay private.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }

  // Gives back the memory of all that lies after `offset`, with any changes to it.
  void forget_after(std::uint64_t offset) const;

 private:
  std::span<std::uint8_t> bytes_;
};

}  // namespace scifuzz
