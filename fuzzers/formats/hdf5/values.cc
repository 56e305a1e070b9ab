// Where a dataset's values are, and the addresses among them.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

// What the filters that were applied make of a chunk, where that is known without running them.
struct Encoding {
  Encoding(const Chunking& chunking, std::uint64_t filter_mask) {
    for (std::size_t index = 0; index < std::min(chunking.filters.size(), 32UL); ++index) {
      if ((filter_mask >> index & 1) != 0) continue;
      const std::uint64_t id = chunking.filters[index].id.value;
      ends_in_checksum = id == Filter::fletcher;
      added_bytes += ends_in_checksum ? 4 : 0;
      is_plain = is_plain && ends_in_checksum;
      keeps_size = keeps_size && (ends_in_checksum || id == Filter::shuffle);
    }
  }

  bool is_plain = true;
  bool keeps_size = true;  // but for the checksums
  bool ends_in_checksum = false;
  std::uint64_t added_bytes = 0;
};

}  // namespace

void Parser::dataset_values(const Object& dataset) {
  if (dataset.storage.empty()) return;
  draft_.subject = dataset.address.at;
  const Storage& storage = dataset.storage[0];
  const Type* type = model_.resolved(dataset.type);
  if (draft_.checks_rules()) {
    const bool is_sound = type != nullptr && type->is_sound && dataset.space != nullptr &&
                          check_dataset(draft_, dataset, *type);
    if (!is_sound && !draft_.lists_fields()) return;
    if (!is_sound) type = nullptr;
  }
  for (const Content* fill : dataset.fill_values)
    follow_values(type, fill->values, "fill value message");
  // An object reference can break no rule of a sound file's, and is not worth reading values for.
  if (type != nullptr && !type->holds_heap_ids) type = nullptr;

  if (storage.kind.value == compact) follow_values(type, storage.values, "layout message");
  if (!storage.address) return;
  if (storage.kind.value == chunked) chunk_index(dataset, type);
  if (storage.kind.value == virtual_dataset) {
    HeapObject* found = heap_object(storage.address, storage.heap_index);
    if (found == nullptr || std::exchange(found->has_fields, true)) return;
    Cursor block{draft_, "virtual dataset mappings", found->offset, found->size,
                 storage.heap_index};
    virtual_mappings(block, dataset);
  }
  if (storage.kind.value != contiguous) return;
  const Range values{storage.address.at, storage.size ? storage.size.value : storage.chunk_bytes()};
  watch_values(values);
  if (draft_.claim(values, storage.address.field, storage.size))
    follow_values(type, values, "raw data");
  if (!draft_.lists_fields()) return;
  draft_.map.pointers.push_back({storage.address.field, storage.size, values});
  Cursor cursor{draft_, "raw data", values.offset, values.size};
  cursor.field("values", data, cursor.remaining());
  cursor.tag(Part::values);
}

void Parser::watch_values(const Range& place) {
  if (watcher_ != nullptr)
    watcher_->stored_values(draft_.subject, place, [&] { return place.size; });
}

void Parser::chunk_index(const Object& dataset, const Type* type) {
  const Chunking chunking{dataset, type};
  const Storage& storage = chunking.storage;
  const Address& at = storage.address;
  if (storage.index.value == Storage::fixed) fixed_array(at, chunking);
  if (storage.index.value == Storage::extensible) extensible_array(at, chunking);
  if (!storage.index) chunk_tree(at, chunking);
  if (storage.index.value == Storage::tree) chunk_tree2(at, chunking);
  if (storage.index.value == Storage::single) {
    watch_chunk(chunk(at, storage.size, storage.filter_mask, chunking), chunking,
                [&] { return chunking.position_in_array(0); });
  }
  if (storage.index.value != Storage::implicit) return;
  const Range all{at.at, saturating_multiply(chunking.count(true), chunking.bytes)};
  watch_values(all);
  if (draft_.claim(all, at.field)) follow_values(type, all, "chunk");
  Cursor first{draft_, "chunk", at.at, chunking.bytes};
  first.field("values", data, first.remaining());
}

// Without a field for its size, it has no filter.
Range Parser::chunk(const Address& at, const Stated& bytes, std::uint64_t filter_mask,
                    const Chunking& chunking) {
  if (!at) return {};
  const Range place{at.at, bytes ? bytes.value : chunking.bytes};
  // A layout may say that the chunks at the edges are not filtered.
  const bool is_spared = (chunking.storage.flags.value & 1) != 0 && place.size == chunking.bytes;
  const Encoding encoding{chunking, bytes && !is_spared ? filter_mask : unlimited};
  bool has_right_size = true;
  if (!encoding.keeps_size) {
    has_right_size = draft_.require("chunk.size"_rule, bytes, encoding.added_bytes + 1, unlimited);
  } else if (encoding.added_bytes != 0) {
    has_right_size =
        draft_.require("chunk.size"_rule, bytes, chunking.bytes + encoding.added_bytes);
  } else if (bytes && bytes.value != chunking.bytes &&
             chunking.storage.chunk.size() <= highest_rank + 1) {
    has_right_size = draft_.require_product("chunk.size"_rule, chunking.storage.chunk, bytes);
  }
  if (has_right_size && draft_.claim(place, at.field, bytes)) {
    if (encoding.is_plain) follow_values(chunking.type, {place.offset, chunking.bytes}, "chunk");
    hides_heap_ids_ = hides_heap_ids_ ||
                      (!encoding.is_plain && chunking.type != nullptr && draft_.checks_rules());
  }
  if (!draft_.lists_fields() || !seen_.emplace(at.at, "chunk").second) return place;
  draft_.map.pointers.push_back({at.field, bytes, place});
  Cursor cursor{draft_, "chunk", place.offset, place.size};
  const bool has_checksum = encoding.ends_in_checksum && place.size >= 4;
  cursor.field("values", data, std::min(place.size - (has_checksum ? 4 : 0), cursor.remaining()));
  cursor.tag(Part::values);
  if (!encoding.is_plain && cursor.last()) draft_.map.encoded.push_back(cursor.last());
  if (has_checksum && cursor.remaining() == 4) cursor.checksum(fletcher32);
  return place;
}

Range Parser::chunk_entry(Cursor& cursor, std::uint64_t entry_size, const Chunking& chunking) {
  const Address at = address(cursor, "chunk address");
  const bool is_filtered = entry_size > offset_size_ + 4;
  const Stated bytes =
      is_filtered ? cursor.stated("chunk size", size, entry_size - offset_size_ - 4) : Stated{};
  const std::uint64_t mask = is_filtered ? cursor.field("filter mask", flags, 4) : 0;
  return cursor ? chunk(at, bytes, mask, chunking) : Range{};
}

std::uint64_t Parser::chunk_entry_size(const Chunking& chunking) const {
  if (chunking.filters.empty()) return offset_size_;
  // A filter may make a chunk larger, for which there is a byte to spare.
  const std::uint64_t width = chunking.storage.version.value >= 5
                                  ? length_size_
                                  : std::min<std::uint64_t>(bytes_for(chunking.bytes) + 1, 8);
  return offset_size_ + width + 4;
}

void Parser::follow_values(const Type* type, const Range& values, std::string_view structure) {
  if (!draft_.checks_rules() || type == nullptr || !type->is_sound ||
      !(type->holds_heap_ids || type->holds_references))
    return;
  for (std::uint64_t at = values.offset; values.end() - at >= type->size.value && draft_.step();
       at += type->size.value)
    follow_element(*type, at, structure);
}

const Object* Parser::referenced(std::uint64_t at, std::string_view structure) {
  const std::uint64_t value = draft_.map.get(draft_.file, {at, offset_size_});
  const auto found = model_.objects.find(saturating_add(value, draft_.map.base_address));
  if (found != model_.objects.end()) return &found->second;
  draft_.require_that("reference.target"_rule, value == 0 || value == all_ones(offset_size_),
                      {{at, offset_size_}, value, structure, "reference", true},
                      "an object's address");
  return nullptr;
}

void Parser::follow_element(const Type& type, std::uint64_t at, std::string_view structure) {
  if (type.kind == Class::array) return follow_values(type.base, {at, type.size.value}, structure);
  for (const Type::Member& member : type.members) {
    if (draft_.step())
      follow_values(member.type, {at + member.offset, member.type->size.value}, structure);
  }
  if (type.kind != Class::sequence && type.kind != Class::reference) return;
  const std::uint64_t kind = type.kind == Class::sequence ? unlimited : type.bits & 15;
  if (kind == 0) return void(referenced(at, structure));

  const auto number_at = [&](std::string_view name, std::uint64_t bytes) {
    const Range place{std::exchange(at, at + bytes), bytes};
    return Stated{place, draft_.map.get(draft_.file, place), structure, name, true};
  };
  const bool is_revised = type.kind == Class::reference && kind > 1;
  enum Revised : std::uint64_t { to_an_object = 2, to_a_region };  // of this file
  const std::uint64_t head = is_revised ? number_at("reference type", 2).value : to_a_region;
  // One to an object is held in place.
  if (head == 0 || head == to_an_object) return;
  const Stated elements = kind == 1 ? Stated{} : number_at("length", 4);
  const Stated heap = number_at("heap address", offset_size_);
  const Stated index = number_at("heap index", 4);
  if (heap.value == 0 || (type.kind == Class::sequence && elements.value == 0 && index.value == 0))
    return;
  HeapObject* found = heap_object(
      {std::min(saturating_add(heap.value, draft_.map.base_address), nowhere - 1), heap}, index);
  if (found == nullptr) return;
  const std::uint64_t unit = type.kind == Class::sequence ? type.base->size.value : 1;
  if (elements && elements.value * unit != found->size) {
    draft_.require_that("global_heap.length"_rule, false, elements, "that of its heap object",
                        found->size / unit);
    if (type.base != nullptr) draft_.blame_too(type.base->size);
    return;
  }
  if (is_in_attributes_ && type.base != nullptr && type.base->kind == Class::reference &&
      type.base->holds_references && found->size != 0) {
    const Range first{found->offset, offset_size_};
    const std::uint64_t value = draft_.map.get(draft_.file, first);
    model_.first_references[elements.offset] = {
        value + draft_.map.base_address, {first, value, "global heap object", "reference", true}};
  }
  if (head != to_a_region || std::exchange(found->is_followed, true)) return;
  if (type.kind == Class::sequence) return follow_values(type.base, *found, "global heap object");
  found->has_fields = true;
  region(*found, index, is_revised);
}

void Parser::region(const Range& place, const Stated& reached_by, bool is_revised) {
  Cursor cursor{draft_, "region reference", place.offset, place.size, reached_by};
  const std::uint64_t bytes =
      is_revised ? cursor.bounded("datatype.pointer"_rule, "token size", size, 1, offset_size_, 16)
                 : offset_size_;
  const std::uint64_t at = cursor.position();
  cursor.field("object address", FieldKind::address, offset_size_);
  cursor.skip(bytes - offset_size_);
  const Object* target = cursor ? referenced(at, "region reference") : nullptr;
  const Space* space = target == nullptr ? nullptr : target->space;
  if (is_revised) {
    cursor.field("selection size", size, 4);
    const Stated axes = cursor.stated("rank", rank, 4);
    if (space != nullptr && !draft_.require_equal("selection.within"_rule, axes, space->rank))
      return;
  }
  selection(cursor, space);
}

}  // namespace scifuzz::hdf5::map
