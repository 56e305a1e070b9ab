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
  // The same for all of it, on every few hundredth call. A page that is touched brings in others.
  void forget_now_and_then();

 private:
  std::span<std::uint8_t> bytes_;
  unsigned calls_ = 0;
};

}  // namespace scifuzz
