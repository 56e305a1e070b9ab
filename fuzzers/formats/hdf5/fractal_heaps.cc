#include <zlib.h>

#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

constexpr std::uint64_t most_inflated_bytes = 256 * mebibyte;

// A parser of its own reads it, whose breaches are laid to the block's address.
struct InflatedBlock {
  InflatedBlock(Buffer content, const Address& at) : bytes(std::move(content)), address(at) {}

  Buffer bytes;
  Address address;
  Parser parser{bytes, Purpose::validating};
};

struct Parser::HeapShape {
  Address header;
  std::uint64_t width;
  std::uint64_t first_block_size;
  std::uint64_t direct_rows;
  bool filtered;
  bool checksummed;

  [[nodiscard]] std::uint64_t block_size(std::uint64_t row) const {
    return first_block_size << (row == 0 ? 0 : (row - 1) % 64);
  }
};

const FractalHeap& Parser::fractal_heap(const Address& at) {
  const Rule& table = "fractal_heap.table"_rule;
  const Rule& sizes = "fractal_heap.sizes"_rule;
  FractalHeap& heap = fractal_heaps_.emplace_back();
  const std::uint64_t errors = draft_.errors();
  Cursor header = open("fractal heap header", at, "FRHP");
  heap.id_size = header.stated("id length", size, 2);
  const std::uint64_t pipeline_size = header.field("filter pipeline size", size, 2);
  const std::uint64_t bits = flags_field(header, 3);
  const Stated largest_object = header.stated("largest managed object", size, 4);
  length(header, "next huge id", number);
  const Address huge_tree = address(header, "huge object tree address");
  const Stated free_bytes = header.stated("free space", size, length_size_);
  const Address manager = address(header, "free-space manager address");
  const Stated managed = header.stated("managed space", count, length_size_);
  draft_.require_within(sizes, {}, header.stated("allocated space", count, length_size_), managed);
  draft_.require_within(sizes, {}, header.stated("allocation offset", count, length_size_),
                        managed);
  draft_.require_within(sizes, {}, free_bytes, managed);
  heap.objects = length(header, "managed objects", count);
  length(header, "huge size", count);
  heap.objects += length(header, "huge objects", count);
  length(header, "tiny size", count);
  heap.objects += length(header, "tiny objects", count);
  const auto power_of_two = [&](std::string_view name, FieldKind kind, std::uint64_t bytes) {
    const Stated field = header.stated(name, kind, bytes);
    draft_.require_that(table, std::has_single_bit(field.value), field, "a power of two",
                        std::bit_floor(field.value | 1));
    return field;
  };
  const Stated width = power_of_two("table width", count, 2);
  const Stated first_size = power_of_two("first block size", size, length_size_);
  const Stated largest_size = power_of_two("largest direct block", size, length_size_);
  draft_.require_within(table, {}, first_size, largest_size);
  const std::uint64_t first_row_bits = floor_log2(first_size.value) + floor_log2(width.value);
  // HDF5 writes 40 bits for attributes, even into a file whose lengths have 32.
  const std::uint64_t heap_bits =
      header.bounded(table, "heap size bits", size, 2,
                     std::max(first_row_bits, floor_log2(largest_size.value)), 64);
  const std::uint64_t most_rows =
      draft_.errors() == errors ? heap_bits - first_row_bits + 1 : unlimited;
  header.bounded(table, "starting rows", count, 2, 0, most_rows);
  const Address root = address(header, "root address");
  const std::uint64_t rows = header.bounded(table, "root rows", count, 2, 0, most_rows);
  Stated root_size;
  std::uint64_t root_mask = 0;
  if (pipeline_size > 0) {
    root_size = header.stated("filtered root size", size, length_size_);
    root_mask = header.field("filter mask", flags, 4);
    Cursor pipeline = header.nested("heap filter pipeline", pipeline_size);
    const Content* own = content_of(pipeline, Message::filter_pipeline);
    header.skip(pipeline_size);
    if (own == nullptr || own->filters.size() != 1 || own->filters[0].id.value != Filter::deflate) {
      draft_.leave_unchecked("it has a fractal heap with other filters than deflate");
      stop_unless(false, header);
    }
  }
  header.checksum(lookup3);
  if (!claim(header, at) || width.value == 0 || first_size.value == 0 ||
      largest_size.value < first_size.value)
    return heap;

  heap.offset_size = (heap_bits + 7) / 8;
  heap.length_size =
      std::min((floor_log2(largest_size.value) + 7) / 8, bytes_for(largest_object.value));
  if (draft_.errors() == errors) {
    draft_.require(sizes, largest_object, 1, largest_size.value);
    draft_.require(sizes, heap.id_size, 1 + heap.offset_size + heap.length_size, unlimited);
  }
  if (draft_.errors() != errors && !draft_.lists_fields()) return heap;
  const HeapShape shape{at,
                        width.value,
                        first_size.value,
                        floor_log2(largest_size.value) - floor_log2(first_size.value) + 2,
                        pipeline_size > 0,
                        (bits & 2) != 0};
  if (rows != 0) {
    indirect_block(heap, shape, root, 0, rows);
  } else if (shape.filtered) {
    inflate_block(heap, shape, root, 0, first_size.value, root_size, root_mask);
  } else {
    direct_block(heap, shape, root, 0, first_size.value);
  }
  huge_objects(heap, shape, huge_tree);
  heap.is_readable = draft_.errors() == errors && draft_.map.unchecked.empty();
  free_space(manager, true, managed.value);
  return heap;
}

void Parser::huge_objects(FractalHeap& heap, const HeapShape& shape, const Address& at) {
  const std::uint64_t place_size =
      offset_size_ + length_size_ + (shape.filtered ? 4 + length_size_ : 0);
  const bool ids_have_addresses = heap.id_size.value > place_size;
  const auto read_record = [&](Cursor& record) {
    const Address place = required_address(record, "object address");
    const Stated stored = record.stated("object size", size, length_size_);
    const std::uint64_t mask = shape.filtered ? record.field("filter mask", flags, 4) : 1;
    const std::uint64_t bytes = shape.filtered ? length(record, "unfiltered size") : stored.value;
    const std::uint64_t id =
        ids_have_addresses ? place.field.value : length(record, "object id", number);
    if (!record || !place) return;
    if (mask % 2 == 0) {
      if (InflatedBlock* own = inflate(place, bytes, stored)) heap.huge[id] = {{0, bytes}, own};
    } else if (draft_.claim({place.at, stored.value}, place.field, stored)) {
      heap.huge[id] = {{place.at, stored.value}};
    }
  };
  btree2(at, (ids_have_addresses ? 3U : 1U) + (shape.filtered ? 1U : 0U),
         place_size + (ids_have_addresses ? 0 : length_size_), read_record);
}

// Null where it cannot be, or need not be.
InflatedBlock* Parser::inflate(const Address& at, std::uint64_t bytes, const Stated& stored_size) {
  Cursor block = open("filtered heap block", at, {}, stored_size.value);
  const Stated stored = block.stated("compressed bytes", data, stored_size.value);
  if (!claim(block, at, 0, stored_size) || !draft_.checks_rules()) return nullptr;
  inflated_bytes_ = saturating_add(inflated_bytes_, bytes);
  if (inflated_bytes_ > std::min(most_inflated_bytes, 64 * kibibyte + 64 * draft_.file.size())) {
    draft_.leave_unchecked("its deflated heaps are too large");
    return nullptr;
  }
  Buffer content(bytes);
  uLongf inflated = bytes;
  const bool is_whole = uncompress(content.data(), &inflated, draft_.file.data() + stored.offset,
                                   stored.size) == Z_OK &&
                        inflated == bytes;
  if (!is_whole) {
    draft_.require_that("fractal_heap.deflated"_rule, false, stored_size,
                        "that of a deflated block");
    return nullptr;
  }
  InflatedBlock& own =
      *inflated_blocks_.emplace_back(std::make_shared<InflatedBlock>(std::move(content), at));
  own.parser.offset_size_ = offset_size_;
  own.parser.length_size_ = length_size_;
  own.parser.draft_.map.base_address = draft_.map.base_address;
  return &own;
}

void Parser::take_breaches(InflatedBlock& block) {
  for (const Breach& breach : std::exchange(block.parser.draft_.map.breaches, {}))
    draft_.require_that(*breach.rule, breach.is_another_side, block.address.field,
                        "that of a block that keeps this rule");
  if (!block.parser.draft_.goes_on())
    draft_.leave_unchecked("a deflated block could not be read to its end");
}

void Parser::inflate_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                           std::uint64_t heap_offset, std::uint64_t bytes,
                           const Stated& stored_size, std::uint64_t filter_mask) {
  if (filter_mask % 2 != 0) return direct_block(heap, shape, at, heap_offset, bytes);
  InflatedBlock* own = at ? inflate(at, bytes, stored_size) : nullptr;
  if (own == nullptr) return;
  FractalHeap inner{.id_size = {}, .offset_size = heap.offset_size, .blocks = {}, .huge = {}};
  own->parser.direct_block(inner, shape, {0, at.field}, heap_offset, bytes);
  for (const auto& [offset, block] : inner.blocks)
    heap.blocks[offset] = {{block.offset, block.size}, own};
  take_breaches(*own);
}

const Content* Parser::inflated_content(const FractalHeap::Block& place, Message type) {
  Parser& inner = place.inflated->parser;
  Cursor body{inner.draft_, message_name(type), place.offset, place.size};
  if (type != Message::link)
    draft_.leave_unchecked("it has a fractal heap with filters that is not a group's");
  const Content* link = type == Message::link ? inner.content_of(body, type) : nullptr;
  take_breaches(*place.inflated);
  if (link == nullptr) return nullptr;
  Content& own = contents_.emplace_back();
  own.letters = link->letters;
  own.order = link->order;
  own.target = {link->target.at, place.inflated->address.field};
  return &own;
}

void Parser::direct_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                          std::uint64_t heap_offset, std::uint64_t bytes) {
  Cursor block = open("heap direct block", at, "FHDB", bytes);
  owner_address(block, "heap address", shape.header);
  block.bounded("fractal_heap.block"_rule, "block offset", number, heap.offset_size, heap_offset,
                heap_offset);
  stop_unless(claim(block, at, bytes), block);
  if (shape.checksummed) block.checksum(lookup3, Range{block.start(), bytes});
  if (block)
    heap.blocks[heap_offset + block.so_far().size] = {{block.position(), block.remaining()}};
  block.skip(block.remaining());
}

// A child has fewer rows than its parent, which bounds the recursion.
void Parser::indirect_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                            std::uint64_t heap_offset, std::uint64_t rows) {
  Cursor block = open("heap indirect block", at, "FHIB");
  owner_address(block, "heap address", shape.header);
  block.bounded("fractal_heap.block"_rule, "block offset", number, heap.offset_size, heap_offset,
                heap_offset);
  for (std::uint64_t entry = 0; entry < rows * shape.width && block; ++entry) {
    const std::uint64_t row = entry / shape.width;
    const Address child = address(block, "child address");
    const std::uint64_t bytes = shape.block_size(row);
    if (row < shape.direct_rows && shape.filtered) {
      const Stated stored = block.stated("filtered size", size, length_size_);
      inflate_block(heap, shape, child, heap_offset, bytes, stored,
                    block.field("filter mask", flags, 4));
    } else if (child && row < shape.direct_rows) {
      direct_block(heap, shape, child, heap_offset, bytes);
    } else if (child && row < 64 && row > floor_log2(shape.width)) {
      indirect_block(heap, shape, child, heap_offset, row - floor_log2(shape.width));
    }
    heap_offset += shape.block_size(row);
  }
  block.checksum(lookup3);
  claim(block, at);
}

const FractalHeap* Parser::shared_heap(Message type) const {
  // The two kinds of fill value share an index.
  const auto bit =
      static_cast<std::uint64_t>(type == Message::old_fill_value ? Message::fill_value : type);
  for (const auto& [types, heap] : shared_heaps_) {
    if (bit < 16 && (types >> bit & 1) != 0) return heap;
  }
  return nullptr;
}

std::optional<FractalHeap::Block> Parser::locate(Cursor& id, const FractalHeap& heap) {
  enum Kind : std::uint64_t { managed, huge, tiny };
  const auto require = [&](bool holds, const Stated& field, std::string_view wanted) {
    draft_.require_that("fractal_heap.id"_rule, holds || !heap.is_readable, field, wanted);
    return holds && id;
  };
  const Stated head = id.stated("heap id type", code, 1);
  if (!require(head.value >> 4 <= tiny, head, "a managed, huge or tiny object's")) return {};
  if (head.value >> 4 == tiny) {
    const FractalHeap::Block content{{id.position(), (head.value & 15) + 1}};
    return require(content.size <= id.remaining(), head, "a length within the id")
               ? std::optional{content}
               : std::nullopt;
  }
  if (head.value >> 4 == huge) {
    const Stated key =
        id.stated("heap id", number, std::min<std::uint64_t>(id.remaining(), offset_size_));
    const auto found = heap.huge.find(key.value);
    return require(found != heap.huge.end(), key, "a huge object's") ? std::optional{found->second}
                                                                     : std::nullopt;
  }
  const Stated offset = id.stated("heap offset", number, heap.offset_size);
  const Stated bytes = id.stated("heap object size", size, heap.length_size);
  auto block = heap.blocks.upper_bound(offset.value);
  const std::uint64_t within =
      block == heap.blocks.begin() ? unlimited : offset.value - (--block)->first;
  if (!require(within != unlimited && within < block->second.size, offset, "one within a block") ||
      !draft_.require("fractal_heap.id"_rule, bytes, 1, block->second.size - within))
    return {};
  return {{{block->second.offset + within, bytes.value}, block->second.inflated}};
}

// What is stored is never shared in turn, but for the two parts of an attribute. So no chain of ids
// can lead on without end.
const Content* Parser::heap_id(Cursor& cursor, std::uint64_t bytes, const FractalHeap* heap,
                               Message type) {
  Cursor id = cursor.part(bytes);
  const std::optional<FractalHeap::Block> place =
      heap == nullptr ? std::nullopt : locate(id, *heap);
  if (heap == nullptr) id.field("heap id", number, id.remaining());
  cursor.skip(bytes);
  if (!place || !cursor) return nullptr;
  const Bytes holder = place->inflated != nullptr ? Bytes{place->inflated->bytes} : draft_.file;
  if (saturating_add(place->offset, place->size) > holder.size()) return nullptr;
  const auto [entry, is_new] = stored_.try_emplace({holder.data() + place->offset, type});
  // Ids may overlap.
  if (is_new && !draft_.scan(place->inflated != nullptr ? place->size / 64 : place->size))
    return nullptr;
  if (is_new && place->inflated != nullptr) {
    entry->second = inflated_content(*place, type);
  } else if (is_new) {
    Cursor body{draft_, message_name(type), place->offset, place->size, id.last()};
    entry->second = content_of(body, type);
  }
  return entry->second;
}

}  // namespace scifuzz::hdf5::map
