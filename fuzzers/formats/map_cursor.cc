#include "formats/map_cursor.h"

namespace scifuzz {
namespace {

std::uint64_t padded(std::uint64_t bytes, std::uint64_t alignment) {
  return saturating_add(bytes, alignment - 1) / alignment * alignment;
}

}  // namespace

Cursor::Cursor(MapDraft& draft, std::string_view name, std::uint64_t offset, std::uint64_t max_size,
               const Stated& reached_by)
    : draft_(&draft),
      name_(name),
      start_(offset),
      position_(offset),
      limit_(std::min<std::uint64_t>(saturating_add(offset, max_size), draft.file.size())),
      last_measure_(reached_by),
      is_contained_(saturating_add(offset, max_size) <= draft.file.size()),
      ok_(offset <= limit_) {
  if (!ok_ && reached_by) note_overrun();
}

void Cursor::list_structure() {
  if (structure_ || !ok_ || !draft_->lists_fields()) return;
  structure_ = draft_->map.structures.size();
  draft_->map.structures.push_back({{start_, 0}, name_, {}});
}

void Cursor::limit_to(std::uint64_t size) {
  is_contained_ = is_contained_ || size <= remaining();
  limit_ = position_ + std::min(size, remaining());
}

Cursor Cursor::part(std::uint64_t size) {
  list_structure();
  Cursor copy = *this;
  copy.limit_to(size);
  return copy;
}

void Cursor::note_overrun() const {
  const GeneralRules& rules = draft_->general;
  const bool has_container = is_contained_ && rules.within_container != nullptr;
  const Rule* rule = has_container ? rules.within_container : rules.within_file;
  if (rule == nullptr) return;
  const Stated whole{{std::min(start_, limit_), 0}, 0, name_, "(all of it)"};
  draft_->require_that(*rule, false, last_measure_ ? last_measure_ : whole,
                       has_container ? "what fits into its room" : "what fits into the file");
}

void Cursor::skip(std::uint64_t size) {
  if (ok_ && size > limit_ - position_ && draft_->goes_on()) note_overrun();
  ok_ = ok_ && size <= limit_ - position_ && draft_->step();
  if (!ok_ || size == 0) return;
  position_ += size;
  list_structure();
  if (!structure_) return;
  std::uint64_t& extent = draft_->map.structures[*structure_].size;
  extent = std::max(extent, position_ - start_);
}

std::uint64_t Cursor::field(std::string_view name, FieldKind kind, std::uint64_t size) {
  const Field field{{position_, size}, name, kind};
  skip(size);
  last_ = ok_ ? Stated{field, 0, name_, name} : Stated{};
  if (!last_) return 0;
  if (structure_) draft_->map.fields.emplace_back(field).structure = *structure_;
  // A file's values may be on a disk that is slow to ask.
  if (kind >= FieldKind::reserved) return 0;
  last_.is_a_number = kind != FieldKind::signature;
  last_.value = draft_->map.get(draft_->file, field);
  if (kind >= FieldKind::rank && kind <= FieldKind::size) last_measure_ = last_;
  return last_.value;
}

Stated Cursor::stated(std::string_view name, FieldKind kind, std::uint64_t size) {
  field(name, kind, size);
  return last_;
}

std::uint64_t Cursor::bounded(const Rule& rule, std::string_view name, FieldKind kind,
                              std::uint64_t size, std::uint64_t least, std::uint64_t most) {
  field(name, kind, size);
  draft_->require(rule, last_, least, most);
  return last_.value;
}

const Stated& Cursor::tag(Role role, const Sizes* sizes) {
  if (last_ && structure_) {
    draft_->map.fields.back().role = role;
    draft_->map.fields.back().sizes = sizes;
  }
  return last_;
}

void Cursor::tag_structure(Role role) {
  if (structure_) draft_->map.structures[*structure_].role = role;
}

void Cursor::note_measure(const Stated& field, std::uint64_t unit, std::uint64_t alignment,
                          bool is_text) {
  if (field) last_measure_ = field;
  const Range part{position_, padded(saturating_multiply(field.value, unit), alignment)};
  if (field && ok_ && part.size <= remaining() && draft_->lists_fields())
    draft_->map.measures.push_back({field, part, unit, alignment, is_text});
}

void Cursor::counted(const Stated& count, std::uint64_t unit, std::uint64_t alignment) {
  note_measure(count, unit, alignment, false);
}

Stated Cursor::measured(const Stated& length, std::string_view name, FieldKind kind,
                        std::uint64_t unit, std::uint64_t alignment) {
  const std::uint64_t bytes = saturating_multiply(length.value, unit);
  note_measure(length, unit, alignment, kind == FieldKind::text);
  Stated content = stated(name, kind, padded(bytes, alignment));
  if (ok_) content.size = bytes;
  return content;
}

bool Cursor::signature(std::string_view expected) {
  if (!ok_) return false;
  const std::string_view found = as_text(draft_->file).substr(position_, expected.size());
  if (found != expected) {
    if (draft_->general.signature != nullptr) {
      draft_->require_that(*draft_->general.signature, false,
                           {{position_, found.size()}, 0, name_, "signature"}, expected);
      draft_->blame_too(last_measure_);
    }
    ok_ = false;
  }
  field("signature", FieldKind::signature, expected.size());
  return ok_;
}

Stated Cursor::terminated_text(std::string_view name, std::uint64_t alignment) {
  if (!ok_) return {};
  const std::string_view rest = draft_->text_of({position_, remaining()});
  const std::uint64_t length = std::min(rest.find('\0'), rest.size());
  ok_ = draft_->scan(length);
  Stated text = stated(name, FieldKind::text, padded(length + 1, alignment));
  if (ok_) text.size = length;
  return text;
}

void Cursor::checksum(std::uint32_t (*compute)(Bytes), std::optional<Range> covered) {
  const Range range = covered.value_or(so_far());
  field("checksum", FieldKind::checksum, 4);
  const bool within_file = saturating_add(range.offset, range.size) <= draft_->file.size();
  const bool splits_field = last_.offset < range.end() && last_.end() > range.end();
  if (!ok_ || !within_file || splits_field || !draft_->scan(range.size)) return;
  const Checksum checksum{last_, range, compute};
  if (draft_->lists_fields()) return draft_->map.checksums.push_back(checksum);
  draft_->require(*draft_->general.checksum, last_, checksum.of(draft_->file));
}

Cursor Cursor::nested(std::string_view name, std::uint64_t max_size) const {
  Cursor inner{*draft_, name, position_, std::min(max_size, remaining())};
  inner.ok_ = ok_;
  inner.is_contained_ = is_contained_ || max_size <= remaining();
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
