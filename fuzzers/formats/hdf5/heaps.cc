// Local, global and fractal heaps.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

struct Parser::HeapShape {
  std::uint64_t width;
  std::uint64_t first_block_size;
  std::uint64_t direct_rows;
  bool filtered;
  bool checksummed;
};

void Parser::local_heap(Address at) {
  Cursor header = open("local heap", at, "HEAP");
  header.field("reserved", reserved, 3);
  const std::uint64_t bytes =
      header.bounded("data size", size, length_size_, 0, draft_.file.size());
  const std::uint64_t first_free = length(header, "free list offset", number);
  Cursor names = open("local heap data", address(header, "data address"), {}, bytes);
  for (std::uint64_t next_free = first_free; names.remaining() > 0;) {
    if (names.position() - names.start() != next_free) {
      names.terminated_text("name", 8);
      continue;
    }
    next_free = length(names, "next free offset", number);
    names.skip(length(names, "free size") - 2 * length_size_);
  }
}

// Their addresses lie within values, which would take the datatypes to find.
void Parser::global_heaps() {
  const std::string_view file = as_text(draft_.file);
  for (std::size_t at = 0; (at = file.find("GCOL\1", at)) != std::string_view::npos; ++at) {
    if (draft_.fields_left > 0) global_heap(at);
  }
}

void Parser::global_heap(Address at) {
  const std::uint64_t padding = (8 - length_size_ % 8) % 8;
  Cursor heap = open("global heap", at, "GCOL");
  heap.field("reserved", reserved, 3);
  const std::uint64_t bytes = heap.bounded("size", size, length_size_, 0, draft_.file.size() - at);
  heap.field("reserved", reserved, padding);
  heap.limit_to(bytes - (heap.position() - at));
  while (heap.remaining() >= 8 + length_size_) {
    Cursor object = heap.nested("global heap object");
    const std::uint64_t index = object.field("index", number, 2);
    object.field("reference count", count, 2);
    object.field("reserved", reserved, 4);
    const std::uint64_t object_size = object.bounded(
        "size", size, length_size_, index == 0 ? heap.remaining() : 0, heap.remaining());
    object.field("reserved", reserved, padding);
    if (index == 0) return heap.skip(heap.remaining());  // The free space.
    const Range content{object.position(), object_size - 4};
    if (object_size >= 4 && virtual_mappings_.contains({at, index})) {
      Cursor mappings = object.nested("virtual dataset mappings", content.size);
      virtual_mappings(mappings);
      object.skip(content.size);
      object.checksum(lookup3, content);
    } else {
      object.field("values", data, object_size);
    }
    object.skip((8 - object_size % 8) % 8);
    heap.resume_after(object);
  }
}

SharedHeap Parser::fractal_heap(Address at, Message content) {
  Cursor header = open("fractal heap header", at, "FRHP");
  header.field("id length", size, 2);
  const std::uint64_t pipeline_size = header.field("filter pipeline size", size, 2);
  const std::uint64_t bits = header.field("flags", flags, 1);
  const std::uint64_t largest_object = header.field("largest managed object", size, 4);
  length(header, "next huge id", number);
  const Address huge_objects = address(header, "huge object tree address");
  length(header, "free space");
  free_space(address(header, "free-space manager address"));
  for (const char* name :
       {"managed space", "allocated space", "allocation offset", "managed objects", "huge size",
        "huge objects", "tiny size", "tiny objects"}) {
    length(header, name, count);
  }
  const std::uint64_t width = header.field("table width", count, 2);
  const std::uint64_t first_size = length(header, "first block size");
  const std::uint64_t largest_size = length(header, "largest direct block");
  const std::uint64_t heap_bits = header.field("heap size bits", size, 2);
  header.field("starting rows", count, 2);
  const Address root = address(header, "root address");
  const std::uint64_t rows = header.field("root rows", count, 2);
  std::uint64_t root_size = first_size;
  if (pipeline_size > 0) {
    root_size = length(header, "filtered root size");
    header.field("filter mask", flags, 4);
    Cursor pipeline = header.nested("heap filter pipeline", pipeline_size);
    Chunking unused;
    filter_pipeline(pipeline, unused);
    header.skip(pipeline_size);
  }
  header.checksum(lookup3);
  if (!header || width == 0 || first_size == 0 || largest_size < first_size) return {};

  auto heap = std::make_shared<FractalHeap>();
  heap->content = content;
  heap->offset_size = (heap_bits + 7) / 8;
  heap->length_size = std::min((floor_log2(largest_size) + 7) / 8, bytes_for(largest_object));
  const HeapShape shape{width, first_size, floor_log2(largest_size) - floor_log2(first_size) + 2,
                        pipeline_size > 0, (bits & 2) != 0};
  rows == 0 ? direct_block(*heap, shape, root, root_size)
            : indirect_block(*heap, shape, root, rows);
  btree2(huge_objects, heap);
  return heap;
}

void Parser::direct_block(FractalHeap& heap, const HeapShape& shape, Address at,
                          std::uint64_t bytes) {
  if (shape.filtered) {
    Cursor block = open("filtered heap block", at, {}, bytes);
    block.field("compressed bytes", data, block.remaining());
    return;
  }
  Cursor block = open("heap direct block", at, "FHDB", bytes);
  address(block, "heap address");
  const std::uint64_t heap_offset = block.field("block offset", number, heap.offset_size);
  if (shape.checksummed) block.checksum(lookup3, Range{at, bytes});
  block.skip(block.remaining());
  if (block) heap.blocks[heap_offset] = {at, block.position() - at};
}

// A child has fewer rows than its parent, which bounds the recursion.
void Parser::indirect_block(FractalHeap& heap, const HeapShape& shape, Address at,
                            std::uint64_t rows) {
  Cursor block = open("heap indirect block", at, "FHIB");
  address(block, "heap address");
  block.field("block offset", number, heap.offset_size);
  for (std::uint64_t entry = 0; entry < rows * shape.width && block; ++entry) {
    const std::uint64_t row = entry / shape.width;
    const Address child = address(block, "child address");
    if (row < shape.direct_rows) {
      std::uint64_t bytes = shape.first_block_size << (row == 0 ? 0 : (row - 1) % 64);
      if (shape.filtered) {
        bytes = length(block, "filtered size");
        block.field("filter mask", flags, 4);
      }
      direct_block(heap, shape, child, bytes);
    } else if (row < 64 && row > floor_log2(shape.width)) {
      indirect_block(heap, shape, child, row - floor_log2(shape.width));
    }
  }
  block.checksum(lookup3);
}

void Parser::heap_id(Cursor& cursor, std::uint64_t bytes, const FractalHeap* heap, Message type,
                     Header& header) {
  Cursor id = cursor.part(bytes);
  const bool is_managed = id.field("heap id type", code, 1) == 0;
  if (heap != nullptr && is_managed) {
    const std::uint64_t offset = id.field("heap offset", number, heap->offset_size);
    const std::uint64_t object_size = id.field("heap object size", size, heap->length_size);
    if (auto block = heap->blocks.upper_bound(offset); id && block != heap->blocks.begin()) {
      const std::uint64_t within = offset - (--block)->first;
      if (within < block->second.size) {
        draft_.require(id.last(), 1, block->second.size - within);
        stored_message(block->second.offset + within, object_size, type, header);
      }
    }
  } else {
    id.field("heap id", number, id.remaining());
  }
  cursor.skip(bytes);
}

// Only what heaps really hold is parsed, so that no chain of ids can lead on without end.
void Parser::stored_message(Address at, std::uint64_t bytes, Message type, Header& header) {
  const bool is_storable = type == Message::link || type == Message::attribute ||
                           type == Message::dataspace || type == Message::datatype ||
                           type == Message::fill_value || type == Message::filter_pipeline;
  if (!is_storable) {
    Cursor object = open("heap object", at, {}, bytes);
    object.field("content", data, object.remaining());
    return;
  }
  Cursor body = open(message_name(type), at, {}, bytes);
  message(body, type, header);
}

}  // namespace scifuzz::hdf5::map
