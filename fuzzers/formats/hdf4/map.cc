#include "formats/hdf4/map.h"

#include <set>

#include "formats/hdf4/records.h"
#include "formats/hdf4/rules.h"

namespace scifuzz::hdf4 {
namespace {

using enum FieldKind;

constexpr std::uint64_t block_header_size = 6;
constexpr std::uint64_t descriptor_size = 12;
constexpr std::uint64_t no_data = 0xffffffff;
constexpr Sizes record_sizes = around({1, 1024});

enum class Part { record_length = 1 };

// A record that changes its size moves to the end of the file.
bool resize_record(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  constexpr std::uint64_t largest_count = 4096;
  if (value > largest_count) return false;
  Range old = map.structures[field.structure];
  std::optional<Buffer> record = map.resized(file, old, field, value);
  for (const Pointer& pointer : map.pointers) {
    if (field.role != Part::record_length || pointer.length.offset != field.offset ||
        pointer.target.end() > file.size())
      continue;
    old = pointer.target;
    record.emplace(file.data() + old.offset, file.data() + old.end());
    record->resize(value, record->empty() ? 1 : record->back());
  }
  if (record) map.relocate(file, old.offset, *record);
  return record.has_value();
}

class Descriptors {
 public:
  explicit Descriptors(MapDraft& draft) : draft_(draft) {
    draft.map.big_endian = true;
    draft.claim({0, magic.size()}, {});
    std::set<std::uint64_t> seen;
    Stated next{{}, magic.size()};
    while (next.value != 0 && draft.goes_on()) {
      if (!seen.insert(next.value).second) {
        draft.require_that("element.overlap"_rule, false, next, "a new block, or 0", 0);
        break;
      }
      next = block(next);
    }
  }

  std::vector<Element> elements;
  std::uint64_t needed_size = 0;

 private:
  // Returns the address of the next one.
  Stated block(const Stated& at) {
    Cursor block{draft_, "descriptor block", at.value, unlimited, at};
    const Stated entries = block.stated("descriptors", count, 2);
    const Stated next = block.stated("next block", address, 4);
    const Range whole{at.value, block_header_size + entries.value * descriptor_size};
    needed_size = std::max(needed_size, whole.end());
    const bool is_sound = block && draft_.require("block.count"_rule, entries, 1, unlimited) &&
                          draft_.require("element.within_file"_rule, entries, 0,
                                         block.remaining() / descriptor_size) &&
                          draft_.claim(whole, at ? at : entries);
    if (!is_sound && !draft_.lists_fields()) return {};
    block.counted(entries, descriptor_size);
    for (std::uint64_t index = 0; index < entries.value && block; ++index) {
      const bool is_free =
          as_text(draft_.file).substr(block.position()).starts_with(std::string_view{"\0\1", 2});
      Cursor entry = block.nested(is_free ? "free descriptor" : "data descriptor");
      is_free ? void(entry.field("unused", reserved, descriptor_size)) : descriptor(entry);
      if (draft_.lists_fields()) entry.set_removal({.list_end = whole.end(), .counts = {entries}});
      block.continue_at(entry);
    }
    return next;
  }

  void descriptor(Cursor& entry) {
    Element element;
    entry.bounded("descriptor.id"_rule, "tag", code, 2, 1, unlimited);
    element.tag = entry.last();
    entry.bounded("descriptor.id"_rule, "reference", number, 2, 1, unlimited);
    element.reference = entry.last();
    element.start = entry.stated("offset", address, 4);
    entry.field("length", size, 4);
    element.length = entry.tag(Part::record_length, &record_sizes);
    if (!entry) return;
    // One that has been created and never written has neither.
    if (element.start.value != no_data || element.length.value != no_data)
      element.place = {element.start.value, element.length.value};
    if (element.start.value != no_data && element.length.value != no_data &&
        element.place.size != 0)
      needed_size = std::max(needed_size, element.place.end());
    if (element.start.value != no_data && draft_.lists_fields())
      draft_.map.pointers.push_back({element.start, element.length, element.place});
    elements.push_back(element);
  }

  MapDraft& draft_;
};

}  // namespace

FormatMap map_file(Bytes file, Purpose purpose) {
  return is_hdf4(file) ? read_contents(file, purpose, [] {}).map : FormatMap{};
}

Contents read_contents(Bytes file, Purpose purpose, const std::function<void()>& on_progress) {
  MapDraft draft{file,
                 purpose,
                 {.within_file = &"element.within_file"_rule,
                  .within_container = &"element.fits"_rule,
                  .overlap = &"element.overlap"_rule}};
  draft.on_progress = on_progress;
  draft.map.is_addressed = true;
  draft.map.resize = resize_record;
  Cursor{draft, "file header", 0}.signature(magic);
  Descriptors descriptors{draft};
  // An old and a new tag may share a record.
  std::map<std::uint64_t, const Element*> seen;
  for (Element& element : descriptors.elements) {
    draft.subject = static_cast<std::uint64_t>(&element - descriptors.elements.data());
    if (element.is_special()) draft.require("element.length"_rule, element.length, 2, no_data - 1);
    if (element.place.size == 0) continue;
    const auto [first, is_new] = seen.try_emplace(element.place.offset, &element);
    if (!is_new && first->second->place.size == element.place.size) {
      if (first->second->tag.value == element.tag.value) element.record = first->second->record;
      continue;
    }
    const bool is_own = draft.claim(element.place, element.start, element.length);
    if (is_new && (is_own || draft.lists_fields())) map_record(draft, element);
  }
  if (draft.checks_rules()) check_links(draft, descriptors.elements);
  // The library adds a byte to most files.
  if (descriptors.needed_size + 1 == file.size())
    draft.map.valid_ends.push_back(descriptors.needed_size);
  return {draft.finish(), std::move(descriptors.elements), descriptors.needed_size};
}

}  // namespace scifuzz::hdf4
