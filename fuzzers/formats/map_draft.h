#pragma once

#include <functional>
#include <map>
#include <utility>

#include "formats/format_map.h"

namespace scifuzz {

// The rules that a cursor checks by itself. Null for one that cannot apply to a format.
struct GeneralRules {
  const Rule* within_file = nullptr;
  const Rule* within_container = nullptr;
  const Rule* signature = nullptr;
  const Rule* checksum = nullptr;
  const Rule* overlap = nullptr;
};

// A map in the making. Structures can overlap and point at each other without end, so the work is
// bounded in proportion to the file; beyond that the rest stays opaque and unchecked.
class MapDraft {
 public:
  MapDraft(Bytes content, Purpose wanted_for, const GeneralRules& general_rules = {});
  FormatMap finish();

  [[nodiscard]] bool lists_fields() const { return purpose != Purpose::validating; }
  [[nodiscard]] bool checks_rules() const { return purpose != Purpose::editing; }

  // Each of these notes the breaches of a rule, and returns whether it holds. It holds for a field
  // that is not there.
  bool require(const Rule& rule, const Stated& field, std::uint64_t least, std::uint64_t most) {
    if (!field || (field.value >= least && field.value <= most)) return true;
    note_bounds(rule, field, least, most, false);
    return false;
  }
  bool require(const Rule& rule, const Stated& field, std::uint64_t value) {
    return require(rule, field, value, value);
  }
  // `wanted` says what the field should be, and `mend` is such a value.
  bool require_that(const Rule& rule, bool holds, const Stated& field, std::string_view wanted,
                    std::optional<std::uint64_t> mend = {});
  bool require_equal(const Rule& rule, const Stated& one, const Stated& other);
  // The two add up to no more than `scale` times `room`.
  bool require_within(const Rule& rule, const Stated& start, const Stated& size, const Stated& room,
                      std::uint64_t scale = 1);
  // The product is `total`, less at most `slack`. A total without a place is only a number.
  bool require_product(const Rule& rule, std::span<const Stated> factors, const Stated& total,
                       std::uint64_t slack = 0);
  // No two of these texts are alike.
  void require_distinct(const Rule& rule, std::vector<Stated> texts);
  // Another field that could be to blame for the latest breach.
  void blame_too(const Stated& field, std::uint64_t least = 0, std::uint64_t most = unlimited);

  // These bytes belong to one structure alone, and lie within the file. `by` leads to them.
  bool claim(const Range& range, const Stated& by, const Stated& length = {});
  // What nothing has claimed, in order.
  [[nodiscard]] std::vector<Range> unclaimed() const;

  void leave_unchecked(std::string_view reason);

  // Pay for work that adds no field. False where the budget is spent.
  bool step();
  bool scan(std::uint64_t bytes);
  [[nodiscard]] bool goes_on() const { return steps_left_ > 0; }

  [[nodiscard]] std::uint64_t errors() const { return errors_; }
  [[nodiscard]] std::string_view text_of(const Range& range) const {
    return as_text(file.subspan(range.offset, range.size));
  }

  const Bytes file;
  const Purpose purpose;
  const GeneralRules general;
  FormatMap map;

  // The object that is being read, as its format's parser numbers them. Breaches keep it.
  std::uint64_t subject = unlimited;
  // Called every few thousand steps.
  std::function<void()> on_progress = [] {};

 private:
  void note(const Breach& breach);
  void note_bounds(const Rule& rule, const Stated& field, std::uint64_t least, std::uint64_t most,
                   bool is_another_side);

  std::uint64_t steps_left_;
  std::uint64_t scanned_bytes_left_;  // for checksums and searches
  std::uint64_t errors_ = 0;
  std::uint64_t tolerated_ = 0;
  const Rule* latest_ = nullptr;                   // unless its breach was one too many to keep
  std::map<std::uint64_t, std::uint64_t> claims_;  // from start to end; neighbours are joined
};

}  // namespace scifuzz
