#include "formats/hdf4/map.h"

#include <set>

#include "formats/hdf4/records.h"
#include "formats/hdf4/resize.h"

namespace scifuzz::hdf4 {
namespace {

using enum FieldKind;

constexpr std::uint64_t descriptor_size = 12;
constexpr std::uint64_t no_data = 0xffffffff;

// Returns the address of the next block.
std::uint64_t map_block(MapDraft& draft, std::uint64_t offset, std::vector<Element>& elements) {
  Cursor block{draft, "descriptor block", offset};
  const Stated entries = block.stated("descriptors", count, 2);
  const std::uint64_t next = block.bounded("next block", address, 4, 0, draft.file.size());
  draft.require(entries, 1, block.remaining() / descriptor_size);
  const std::uint64_t end = block.position() + entries.value * descriptor_size;
  for (std::uint64_t index = 0; index < entries.value && block; ++index) {
    const std::string_view rest = as_text(draft.file).substr(block.position());
    const bool is_free = rest.starts_with(std::string_view{"\0\1", 2});
    Cursor entry = block.nested(is_free ? "free descriptor" : "data descriptor");
    if (is_free) {
      entry.field("unused", reserved, descriptor_size);
    } else {
      const std::uint64_t tag = entry.field("tag", code, 2);
      entry.field("reference", number, 2);
      const Stated start = entry.stated("offset", address, 4);
      const Stated length = entry.stated("length", size, 4);
      if (entry && start.value != no_data) {
        draft.require(start, 0, draft.file.size());
        if (start.value <= draft.file.size())
          draft.require(length, 0, draft.file.size() - start.value);
        elements.push_back({{start.value, length.value}, tag});
      }
    }
    entry.set_removal({.list_end = end, .counts = {entries}});
    block.continue_at(entry);
  }
  return next;
}

std::vector<Element> map_blocks(MapDraft& draft) {
  draft.map.big_endian = true;
  std::vector<Element> elements;
  std::set<std::uint64_t> seen;
  for (std::uint64_t block = magic.size(); block != 0 && seen.insert(block).second;)
    block = map_block(draft, block, elements);
  return elements;
}

}  // namespace

FormatMap map_descriptors(Bytes file) {
  MapDraft draft{file};
  map_blocks(draft);
  return std::move(draft.map);
}

FormatMap map_file(Bytes file) {
  MapDraft draft{file};
  draft.map.is_addressed = true;
  draft.map.resize = resize_record;
  draft.map.sizes_to_try = record_sizes;
  if (!Cursor{draft, "file header", 0}.signature(magic)) return {};
  const std::vector<Element> elements = map_blocks(draft);
  // An old and a new tag may share a record.
  std::set<std::uint64_t> seen;
  std::uint64_t used = 0;
  for (const Element& element : elements) {
    if (element.size != 0 && seen.insert(element.offset).second) map_record(draft, element);
    used = std::max(used, element.end());
  }
  for (const Structure& structure : draft.map.structures) used = std::max(used, structure.end());
  // The library adds a byte to most files.
  if (used + 1 == file.size()) draft.map.valid_ends.push_back(used);
  return std::move(draft.map);
}

}  // namespace scifuzz::hdf4
