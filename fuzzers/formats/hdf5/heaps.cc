// Local and global heaps.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

// Returns where its names are.
Range Parser::local_heap(const Address& at) {
  constexpr std::uint64_t end_of_list = 1;
  Cursor header = open("local heap", at, "HEAP");
  header.field("reserved", reserved, 3);
  const Stated bytes = header.stated("data size", size, length_size_);
  Stated link = header.stated("free list offset", number, length_size_);
  const Address start = required_address(header, "data address");
  if (!claim(header, at) || !start) return {};
  // A cache image holds the names right after the header.
  const bool is_adjacent = start.at == at.at + header.so_far().size;
  const Range names{is_adjacent ? header.position() : place_of(start.at), bytes.value};
  const bool is_cached = names.offset != start.at;
  if ((!is_cached && !draft_.claim(names, start.field, bytes)) ||
      saturating_add(names.offset, names.size) > draft_.file.size())
    return {};

  std::map<std::uint64_t, std::uint64_t> free_blocks;
  const Rule& rule = "local_heap.free"_rule;
  const std::uint64_t smallest = 2 * length_size_;
  if (link.value == all_ones(length_size_)) link.value = end_of_list;
  while (link.value != end_of_list) {
    if (!draft_.require_that(
            rule,
            saturating_add(link.value, smallest) <= names.size && !free_blocks.contains(link.value),
            link, "a new block within the heap, or 1", end_of_list))
      break;
    const std::uint64_t offset = link.value;
    Cursor block{draft_, "local heap data", names.offset + offset, smallest};
    link = block.stated("next free offset", number, length_size_);
    const Stated free_size = block.stated("free size", size, length_size_);
    if (!block || !draft_.require(rule, free_size, smallest, names.size - offset)) break;
    free_blocks[offset] = free_size.value;
  }
  if (!draft_.lists_fields()) return names;
  for (Cursor cursor{draft_, "local heap data", names.offset, names.size};
       cursor.remaining() > 0;) {
    const auto block = free_blocks.find(cursor.so_far().size);
    const std::string_view rest = draft_.text_of({cursor.position(), cursor.remaining()});
    if (block != free_blocks.end()) {
      cursor.skip(block->second);
    } else if (rest.size() % 8 == 0 && rest.find('\0') != rest.npos) {
      cursor.terminated_text("name", 8);
    } else {
      cursor.field("name", text, rest.size());
    }
  }
  return names;
}

Stated Parser::name_in(const Range& heap, const Stated& offset) {
  if (!draft_.checks_rules() || heap.size == 0 || !offset) return {};
  const std::string_view rest = draft_.text_of(heap).substr(std::min(offset.value, heap.size));
  const std::size_t letters = rest.find('\0');
  if (!draft_.require_that("local_heap.offset"_rule, letters != rest.npos, offset,
                           "that of a name in the heap", 0) ||
      !draft_.scan(letters))
    return {};
  return {{heap.offset + offset.value, letters}, 0, "local heap data", "name"};
}

// Only values lead to them, and those may be compressed.
void Parser::find_global_heaps(const Range& within) {
  constexpr std::string_view start = "GCOL\1";
  constexpr std::uint64_t at_once = 16 * mebibyte;
  for (std::uint64_t from = within.offset; from < within.end(); from += at_once) {
    const std::string_view part =
        as_text(draft_.file.first(std::min(within.end(), from + at_once + start.size() - 1)));
    for (std::size_t at = from; draft_.goes_on() && (at = part.find(start, at)) != part.npos;
         ++at) {
      // What is left of a heap that was freed may be partly overwritten.
      const bool is_whole =
          at + 8 + length_size_ <= within.end() &&
          draft_.map.get(draft_.file, {at + 8, length_size_}) <= within.end() - at;
      if (is_whole || !draft_.checks_rules()) global_heap({at, {}});
    }
    if (part.size() != within.end()) draft_.on_progress();
  }
}

Parser::GlobalHeap& Parser::global_heap(const Address& at) {
  constexpr std::uint64_t most_watched = 1'000'000;
  const auto [entry, is_new] = global_heaps_.try_emplace(at.at);
  GlobalHeap& objects = entry->second;
  if (!is_new) return objects;
  const std::uint64_t errors = draft_.errors();
  read_global_heap(at, objects);
  const bool is_damaged = draft_.errors() != errors;
  const bool is_too_much = watcher_ != nullptr && (heap_objects_ += objects.size()) > most_watched;
  if (is_damaged && !draft_.map.breaches.empty() &&
      draft_.map.breaches.back().rule == &"global_heap.objects"_rule)
    model_.has_damaged_heap = true;
  if (is_damaged || is_too_much) unlisted_heaps_.insert(at.at);
  if (is_too_much) objects.clear();
  return objects;
}

void Parser::read_global_heap(const Address& at, GlobalHeap& objects) {
  const Rule& rule = "global_heap.objects"_rule;
  const std::uint64_t padding = (8 - length_size_ % 8) % 8;
  const std::uint64_t head = 8 + length_size_ + padding;
  Cursor heap = open("global heap", at);
  if (heap.signature("GCOL")) version_field(heap, 1, 1);
  heap.field("reserved", reserved, 3);
  const Stated bytes = heap.stated("size", size, length_size_);
  heap.field("reserved", reserved, padding);
  if (!draft_.require(rule, bytes, head, unlimited)) return;
  draft_.require("global_heap.size"_rule, bytes, 4096, unlimited);
  stop_unless(claim(heap, at, bytes.value, bytes), heap);
  heap.limit_to(bytes.value - head);
  while (heap.remaining() >= head) {
    Cursor object = heap.nested("global heap object");
    const Stated index = object.stated("index", number, 2);
    object.field("reference count", count, 2);
    object.field("reserved", reserved, 4);
    const Stated own_size = object.stated("size", size, length_size_);
    object.field("reserved", reserved, padding);
    // The free space counts its own header.
    const bool is_free = index.value == 0;
    if (!object ||
        !draft_.require(rule, own_size, is_free ? heap.remaining() : 0,
                        is_free ? heap.remaining() : object.remaining()) ||
        is_free)
      break;
    const HeapObject found{{object.position(), own_size.value}, draft_.map.structures.size() - 1};
    draft_.require_that("global_heap.index"_rule, objects.emplace(index.value, found).second, index,
                        "one that no other has");
    object.skip(std::min(divide_up(own_size.value, 8) * 8, object.remaining()));
    heap.resume_after(object);
  }
  heap.skip(heap.remaining());
}

// Those that have not turned out to be structures.
void Parser::list_heap_values() {
  for (const auto& [at, objects] : global_heaps_) {
    for (const auto& [index, object] : objects) {
      if (!object.has_fields && object.size != 0 &&
          draft_.map.structures[object.structure].holds(object))
        draft_.map.fields.push_back({object, "values", data, object.structure, Part::values});
    }
  }
}

Parser::HeapObject* Parser::heap_object(const Address& heap, const Stated& index) {
  GlobalHeap& objects = global_heap(heap);
  if (const auto found = objects.find(index.value); found != objects.end()) return &found->second;
  draft_.require_that("global_heap.id"_rule, unlisted_heaps_.contains(heap.at), index,
                      "one that the heap has");
  return nullptr;
}

}  // namespace scifuzz::hdf5::map
