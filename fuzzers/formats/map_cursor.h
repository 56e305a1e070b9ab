#pragma once

#include <algorithm>

#include "formats/format_map.h"

namespace scifuzz {

// A map in the making. Structures can overlap and point at each other without end, so the work is
// bounded in proportion to the file; beyond that the rest stays opaque.
struct MapDraft {
  explicit MapDraft(Bytes content);

  Bytes file;
  FormatMap map;
  std::uint64_t fields_left;
  std::uint64_t scanned_bytes_left;  // for checksums and searches
};

// Reads the fields of one structure, in order, and adds them to the map. Past its limit it yields
// zeros, adds nothing and turns false, so a parser needs a check only in its loops.
class Cursor {
 public:
  Cursor(MapDraft& draft, std::string_view name, std::uint64_t offset,
         std::uint64_t max_size = unlimited);

  explicit operator bool() const { return ok_; }
  [[nodiscard]] std::uint64_t start() const { return start_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] std::uint64_t remaining() const { return ok_ ? limit_ - position_ : 0; }

  // Where the latest field is.
  [[nodiscard]] Range last() const { return last_; }

  // Returns its value, if it is an integer.
  std::uint64_t field(std::string_view name, FieldKind kind, std::uint64_t size);

  // A mismatch turns the cursor false.
  bool signature(std::string_view expected);

  // Up to and with its terminator, padded to a multiple of `alignment`.
  void terminated_text(std::string_view name, std::uint64_t alignment = 1);

  // A field of four bytes. By default it covers the structure so far.
  void checksum(std::uint32_t (*compute)(Bytes), std::optional<Range> covered = {});

  void skip(std::uint64_t size);

  // Goes on with the same structure, for a part of known size that this cursor then skips.
  [[nodiscard]] Cursor part(std::uint64_t size);

  void limit_to(std::uint64_t size) { limit_ = position_ + std::min(size, remaining()); }

  void stop() { ok_ = false; }

  // A structure that starts here and stays within this one's limit. It does not move this cursor.
  [[nodiscard]] Cursor nested(std::string_view name, std::uint64_t max_size = unlimited) const;

  // Continues after a nested structure, or fails with it.
  void resume_after(const Cursor& inner);

  // The same for a structure that follows this one and is no part of it. After that, this cursor
  // only says where the next one starts.
  void continue_at(const Cursor& next) {
    position_ = next.position_;
    ok_ = ok_ && next.ok_;
  }

  // Has no effect on a structure that was cut short.
  void set_removal(Removal removal);

 private:
  void list_structure();

  MapDraft* draft_;
  std::string_view name_;
  std::optional<std::size_t> structure_;
  std::uint64_t start_;
  std::uint64_t position_;
  std::uint64_t limit_;
  Range last_;
  bool ok_;
};

}  // namespace scifuzz
