#include "formats/map_draft.h"

#include <algorithm>

namespace scifuzz {
namespace {

constexpr std::uint64_t most_fields = 2'000'000;

// Of each severity. Stopping there also bounds the work that overlapping structures can cause.
constexpr std::uint64_t most_breaches = 100;

}  // namespace

MapDraft::MapDraft(Bytes content, Purpose wanted_for, const GeneralRules& general_rules)
    : file(content),
      purpose(wanted_for),
      general(general_rules),
      steps_left_(lists_fields() ? std::min(1024 + content.size(), most_fields)
                                 : 1024 + 4 * content.size()),
      scanned_bytes_left_(64 * kibibyte + 8 * content.size()) {}

FormatMap MapDraft::finish() {
  if (!goes_on())
    leave_unchecked(errors_ >= most_breaches ? "the check ends after 100 errors"
                                             : "it has more structures than its size can hold");
  return std::move(map);
}

void MapDraft::note(const Breach& breach) {
  if (!checks_rules()) return;
  if (!breach.is_another_side) {
    const std::uint64_t count = ++(breach.rule->is_an_error() ? errors_ : tolerated_);
    latest_ = count <= most_breaches || lists_fields() ? breach.rule : nullptr;
    if (errors_ >= most_breaches && !lists_fields()) steps_left_ = 0;
  }
  if (latest_ != nullptr) map.breaches.emplace_back(breach).subject = subject;
}

void MapDraft::note_bounds(const Rule& rule, const Stated& field, std::uint64_t least,
                           std::uint64_t most, bool is_another_side) {
  note(least <= most ? Breach{&rule, field, least, most, {}, is_another_side}
                     : Breach{&rule, field, 0, unlimited, "no value fits", is_another_side});
}

void MapDraft::blame_too(const Stated& field, std::uint64_t least, std::uint64_t most) {
  if (latest_ != nullptr && field && least <= most)
    note({latest_, field, least, most,
          least == 0 && most == unlimited ? "one that agrees with the rest" : "", true});
}

bool MapDraft::require_that(const Rule& rule, bool holds, const Stated& field,
                            std::string_view wanted, std::optional<std::uint64_t> mend) {
  if (holds || field.name.empty()) return true;
  note({&rule, field, mend.value_or(0), mend.value_or(unlimited), wanted});
  return false;
}

bool MapDraft::require_equal(const Rule& rule, const Stated& one, const Stated& other) {
  if (!other || require(rule, one, other.value)) return true;
  blame_too(other, one.value, one.value);
  return false;
}

bool MapDraft::require_within(const Rule& rule, const Stated& start, const Stated& size,
                              const Stated& room, std::uint64_t scale) {
  const std::uint64_t most = saturating_multiply(room.value, scale);
  const std::uint64_t end = saturating_add(start.value, size.value);
  if (!size || !room || end <= most) return true;
  if (start && size.value <= most) {
    note_bounds(rule, start, 0, most - size.value, false);
    if (start.value <= most) blame_too(size, 0, most - start.value);
  } else {
    note_bounds(rule, size, 0, most - std::min(most, start.value), false);
  }
  blame_too(room, saturating_add(end, scale - 1) / scale);
  return false;
}

bool MapDraft::require_product(const Rule& rule, std::span<const Stated> factors,
                               const Stated& total, std::uint64_t slack) {
  const auto product_without = [&](const Stated* left_out) {
    std::uint64_t product = 1;
    for (const Stated& factor : factors) {
      if (&factor != left_out) product = saturating_multiply(product, factor.value);
    }
    return product;
  };
  const std::uint64_t product = product_without(nullptr);
  if (product <= total.value && total.value - product <= slack) return true;
  if (!checks_rules()) return false;
  bool is_noted = static_cast<bool>(total);
  if (is_noted) note_bounds(rule, total, product, saturating_add(product, slack), false);
  for (const Stated& factor : factors) {
    const std::uint64_t others = product_without(&factor);
    if (!factor || others == 0 || total.value % others > slack) continue;
    const std::uint64_t most = total.value / others;
    if (most == 0 && total.value != 0) continue;
    note_bounds(rule, factor, most - std::min(most, (slack - total.value % others) / others), most,
                std::exchange(is_noted, true));
  }
  if (!is_noted) note({&rule, factors.front(), 0, unlimited, "less"});
  return false;
}

void MapDraft::require_distinct(const Rule& rule, std::vector<Stated> texts) {
  if (!checks_rules()) return;
  std::erase_if(texts, [&](const Stated& text) { return !text || !scan(text.size); });
  std::sort(texts.begin(), texts.end(), [&](const Stated& one, const Stated& other) {
    return std::pair{text_of(one), one.offset} < std::pair{text_of(other), other.offset};
  });
  for (std::size_t index = 1; index < texts.size(); ++index) {
    if (!require_that(rule, text_of(texts[index]) != text_of(texts[index - 1]), texts[index],
                      "one that no other has"))
      blame_too(texts[index - 1]);
  }
}

bool MapDraft::claim(const Range& range, const Stated& by, const Stated& length) {
  if (!checks_rules() || range.size == 0) return true;
  const std::uint64_t end = saturating_add(range.offset, range.size);
  if (end > file.size()) {
    if (range.offset < file.size() && length.value == range.size)
      return require(*general.within_file, length, 0, file.size() - range.offset);
    require_that(*general.within_file, false, by, "a place where it ends within the file");
    blame_too(length);
    return false;
  }
  const auto next = claims_.upper_bound(range.offset);
  const auto previous = next == claims_.begin() ? claims_.end() : std::prev(next);
  const bool starts_free = previous == claims_.end() || previous->second <= range.offset;
  if (!starts_free || (next != claims_.end() && next->first < end)) {
    require_that(*general.overlap, false, by, "a place that nothing else takes");
    if (starts_free && length.value == range.size) blame_too(length, 0, next->first - range.offset);
    return false;
  }
  const bool continues = previous != claims_.end() && previous->second == range.offset;
  const auto own = continues ? previous : claims_.emplace_hint(next, range.offset, end);
  own->second = end;
  if (next != claims_.end() && next->first == end) {
    own->second = next->second;
    claims_.erase(next);
  }
  return true;
}

std::vector<Range> MapDraft::unclaimed() const {
  std::vector<Range> gaps;
  std::uint64_t position = 0;
  for (const auto& [start, end] : claims_) {
    gaps.push_back({position, start - position});
    position = end;
  }
  gaps.push_back({position, file.size() - position});
  return gaps;
}

void MapDraft::leave_unchecked(std::string_view reason) {
  if (map.unchecked.empty()) map.unchecked = reason;
}

bool MapDraft::step() {
  if (steps_left_ == 0) return false;
  if (--steps_left_ % 32768 == 0) on_progress();
  return true;
}

bool MapDraft::scan(std::uint64_t bytes) {
  if (bytes > scanned_bytes_left_) {
    leave_unchecked("its structures cover the same bytes too often");
    steps_left_ = 0;
    return false;
  }
  scanned_bytes_left_ -= bytes;
  return true;
}

}  // namespace scifuzz
