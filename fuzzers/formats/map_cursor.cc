#include "formats/map_cursor.h"

#include <algorithm>

namespace scifuzz {

MapDraft::MapDraft(Bytes content)
    : file(content),
      fields_left(std::min<std::uint64_t>(1024 + content.size(), 2'000'000)),
      scanned_bytes_left(64 * kibibyte + 4 * content.size()) {}

void MapDraft::require(const Stated& field, std::uint64_t least, std::uint64_t most) {
  if (field && field.size <= 8 && least <= most && (field.value < least || field.value > most)) {
    map.breaches.push_back({field, least, most});
  }
}

void MapDraft::require_equal(const Stated& one, const Stated& other) {
  if (!one || !other) return;
  require(one, other.value, other.value);
  require(other, one.value, one.value);
}

void MapDraft::require_within(const Stated& start, const Stated& size, const Stated& room,
                              std::uint64_t scale) {
  if (!size || !room) return;
  const std::uint64_t most = saturating_multiply(room.value, scale);
  if (size.value <= most) require(start, 0, most - size.value);
  if (start.value <= most) require(size, 0, most - start.value);
  require(room, saturating_add(saturating_add(start.value, size.value), scale - 1) / scale,
          unlimited);
}

void MapDraft::require_product(std::span<const Stated> factors, const Stated& total,
                               std::uint64_t padding) {
  const auto product_without = [&](const Stated* left_out) {
    std::uint64_t product = 1;
    for (const Stated& factor : factors) {
      if (&factor != left_out) product = saturating_multiply(product, factor.value);
    }
    return product;
  };
  const std::uint64_t product = product_without(nullptr);
  if (product <= total.value && total.value - product <= padding) return;
  require(total, product, saturating_add(product, padding));
  for (const Stated& factor : factors) {
    const std::uint64_t others = product_without(&factor);
    if (others == 0 || total.value % others > padding) continue;
    const std::uint64_t most = total.value / others;
    require(factor, most - std::min(most, (padding - total.value % others) / others), most);
  }
}

Cursor::Cursor(MapDraft& draft, std::string_view name, std::uint64_t offset, std::uint64_t max_size)
    : draft_(&draft),
      name_(name),
      start_(offset),
      position_(offset),
      limit_(std::min<std::uint64_t>(saturating_add(offset, max_size), draft.file.size())),
      ok_(offset <= limit_) {}

void Cursor::list_structure() {
  if (structure_ || !ok_) return;
  structure_ = draft_->map.structures.size();
  draft_->map.structures.push_back({{start_, 0}, name_, {}});
}

Cursor Cursor::part(std::uint64_t size) {
  list_structure();
  Cursor copy = *this;
  copy.limit_to(size);
  return copy;
}

void Cursor::skip(std::uint64_t size) {
  if (ok_ && size > limit_ - position_ && last_measure_.size != 0) {
    draft_->map.overruns.push_back(last_measure_);
  }
  ok_ = ok_ && size <= limit_ - position_ && draft_->fields_left > 0;
  if (!ok_) return;
  --draft_->fields_left;
  if (size == 0) return;
  position_ += size;
  std::vector<Structure>& structures = draft_->map.structures;
  list_structure();
  structures[*structure_].size = std::max(structures[*structure_].size, position_ - start_);
}

std::uint64_t Cursor::field(std::string_view name, FieldKind kind, std::uint64_t size) {
  const Range range{position_, size};
  skip(size);
  last_ = {ok_ ? range : Range{}};
  if (!ok_ || size == 0) return 0;
  draft_->map.fields.push_back({range, name, kind, *structure_});
  if (kind >= FieldKind::rank && kind <= FieldKind::size) last_measure_ = range;
  return last_.value = draft_->map.get(draft_->file, range);
}

Stated Cursor::stated(std::string_view name, FieldKind kind, std::uint64_t size) {
  field(name, kind, size);
  return last_;
}

std::uint64_t Cursor::bounded(std::string_view name, FieldKind kind, std::uint64_t size,
                              std::uint64_t least, std::uint64_t most) {
  draft_->require(stated(name, kind, size), least, most);
  return last_.value;
}

bool Cursor::signature(std::string_view expected) {
  if (ok_ && !as_text(draft_->file).substr(position_).starts_with(expected)) {
    draft_->map.lost.push_back({{start_, 0}, name_, {}});
    ok_ = false;
  }
  field("signature", FieldKind::signature, expected.size());
  return ok_;
}

void Cursor::terminated_text(std::string_view name, std::uint64_t alignment) {
  if (!ok_) return;
  const std::string_view rest =
      as_text(draft_->file).substr(position_, std::min(remaining(), draft_->scanned_bytes_left));
  const std::uint64_t length = std::min(rest.find('\0'), rest.size());
  draft_->scanned_bytes_left -= length;
  field(name, FieldKind::text, (length / alignment + 1) * alignment);
}

void Cursor::checksum(std::uint32_t (*compute)(Bytes), std::optional<Range> covered) {
  const Range range = covered.value_or(Range{start_, position_ - start_});
  field("checksum", FieldKind::checksum, 4);
  const bool within_file = saturating_add(range.offset, range.size) <= draft_->file.size();
  const bool splits_field = last_.offset < range.end() && last_.end() > range.end();
  if (!ok_ || !within_file || splits_field || range.size > draft_->scanned_bytes_left) return;
  draft_->scanned_bytes_left -= range.size;
  draft_->map.checksums.push_back({last_, range, compute});
}

Cursor Cursor::nested(std::string_view name, std::uint64_t max_size) const {
  Cursor inner{*draft_, name, position_, std::min(max_size, remaining())};
  inner.ok_ = ok_;
  inner.last_measure_ = last_measure_;
  return inner;
}

void Cursor::resume_after(const Cursor& inner) {
  if (ok_ && inner.position_ > position_) skip(inner.position_ - position_);
  ok_ = ok_ && inner.ok_;
}

void Cursor::set_removal(Removal removal) {
  removal.list_end = std::min<std::uint64_t>(removal.list_end, draft_->file.size());
  if (ok_ && structure_) draft_->map.structures[*structure_].removal = std::move(removal);
}

}  // namespace scifuzz
