// The zip archive around a store.
#pragma once

#include <string>

#include "base/bytes.h"

namespace scifuzz::nczarr {

// Where a member is. All of it lies within the file.
struct Entry {
  std::string_view name;
  Range listing;  // in the archive's directory
  Range header;
  Range content;
  bool is_deflated = false;

  [[nodiscard]] Range listed_checksum() const { return {listing.offset + 16, 4}; }
  [[nodiscard]] Range own_checksum() const { return {header.offset + 14, 4}; }
};

// Up to the first that is damaged.
std::vector<Entry> entries_of(Bytes archive);
std::uint32_t checksum_of(Bytes content);
// Leaves zeros in its place.
void take_out(Buffer& archive, const Entry& entry);

struct Member {
  std::string name;
  std::string content;
};

// Empty where they hold more than a fuzzer's input may.
std::vector<Member> members_of(Bytes archive);
// Without compression or times.
Buffer archive_of(const std::vector<Member>& members);

}  // namespace scifuzz::nczarr
