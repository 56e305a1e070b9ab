#pragma once

#include <algorithm>

#include "formats/format_map.h"

namespace scifuzz {

// An integer field with its value. It is false where the file has no such field.
struct Stated : Range {
  std::uint64_t value = 0;

  explicit operator bool() const { return size != 0; }
};

// A map in the making. Structures can overlap and point at each other without end, so the work is
// bounded in proportion to the file; beyond that the rest stays opaque.
struct MapDraft {
  explicit MapDraft(Bytes content);

  // The format's rules. Each notes the breaches, and passes over fields that are not there.
  void require(const Stated& field, std::uint64_t least, std::uint64_t most);
  void require_equal(const Stated& one, const Stated& other);
  // The two add up to no more than `scale` times `room`.
  void require_within(const Stated& start, const Stated& size, const Stated& room,
                      std::uint64_t scale = 1);
  // The product is `total`, less at most `padding`.
  void require_product(std::span<const Stated> factors, const Stated& total,
                       std::uint64_t padding = 0);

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

  // The latest field.
  [[nodiscard]] Stated last() const { return last_; }
  [[nodiscard]] MapDraft& draft() const { return *draft_; }

  // Returns its value, if it is an integer.
  std::uint64_t field(std::string_view name, FieldKind kind, std::uint64_t size);

  // The same, with its place, for the format's rules.
  Stated stated(std::string_view name, FieldKind kind, std::uint64_t size);

  // A field for which the format allows only these values.
  std::uint64_t bounded(std::string_view name, FieldKind kind, std::uint64_t size,
                        std::uint64_t least, std::uint64_t most);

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
  Stated last_;
  Range last_measure_;
  bool ok_;
};

}  // namespace scifuzz
