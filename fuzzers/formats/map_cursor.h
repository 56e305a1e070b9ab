#pragma once

#include <algorithm>

#include "formats/map_draft.h"

namespace scifuzz {

// Reads the fields of one structure, in order, and adds them to the map. Past its limit it yields
// zeros, adds nothing and turns false, so a parser needs a check only in its loops.
class Cursor {
 public:
  // `reached_by` is the address that leads there.
  Cursor(MapDraft& draft, std::string_view name, std::uint64_t offset,
         std::uint64_t max_size = unlimited, const Stated& reached_by = {});

  explicit operator bool() const { return ok_; }
  [[nodiscard]] std::uint64_t start() const { return start_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] std::uint64_t remaining() const { return ok_ ? limit_ - position_ : 0; }
  [[nodiscard]] Range so_far() const { return {start_, position_ - start_}; }

  // The latest field.
  [[nodiscard]] const Stated& last() const { return last_; }
  [[nodiscard]] MapDraft& draft() const { return *draft_; }

  // Returns its value, if it is an integer.
  std::uint64_t field(std::string_view name, FieldKind kind, std::uint64_t size);

  // The same, with its place, for the format's rules.
  Stated stated(std::string_view name, FieldKind kind, std::uint64_t size);

  // A field for which the rule allows only these values.
  std::uint64_t bounded(const Rule& rule, std::string_view name, FieldKind kind, std::uint64_t size,
                        std::uint64_t least, std::uint64_t most);

  // Says what the latest field is, and which sizes to try for it. Returns that field.
  const Stated& tag(Role role, const Sizes* sizes = nullptr);
  const Stated& resizable(const Sizes& sizes) { return tag({}, &sizes); }
  // Says what the structure is, once it has a field.
  void tag_structure(Role role);

  // A field of `length` units and its padding. Returns it without that.
  Stated measured(const Stated& length, std::string_view name, FieldKind kind,
                  std::uint64_t unit = 1, std::uint64_t alignment = 1);
  // Says that a list of `count` entries starts here. It does not move this cursor.
  void counted(const Stated& count, std::uint64_t unit, std::uint64_t alignment = 1);

  // A mismatch turns the cursor false.
  bool signature(std::string_view expected);

  // Up to and with its terminator, padded to a multiple of `alignment`. Returns the text alone.
  Stated terminated_text(std::string_view name, std::uint64_t alignment = 1);

  // A field of four bytes. By default it covers the structure so far.
  void checksum(std::uint32_t (*compute)(Bytes), std::optional<Range> covered = {});

  void skip(std::uint64_t size);

  // Goes on with the same structure, for a part of known size that this cursor then skips.
  [[nodiscard]] Cursor part(std::uint64_t size);

  void limit_to(std::uint64_t size);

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
  void note_overrun() const;
  void note_measure(const Stated& field, std::uint64_t unit, std::uint64_t alignment, bool is_text);

  MapDraft* draft_;
  std::string_view name_;
  std::optional<std::size_t> structure_;
  std::uint64_t start_;
  std::uint64_t position_;
  std::uint64_t limit_;
  Stated last_;
  Stated last_measure_;  // or else the address that leads here
  bool is_contained_;    // and not limited by the file's end alone
  bool ok_;
};

}  // namespace scifuzz
