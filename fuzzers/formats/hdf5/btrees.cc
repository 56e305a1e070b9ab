// Both versions of B-tree, and the symbol tables under the first.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

struct Parser::Tree {
  std::uint64_t type = 0;
  std::uint64_t record_size = 0;
  Stated type_field;
  Range total_field;
  SharedHeap heap;
  SharedChunking chunking;

  // The widths of a child's own count, and at each depth of its count with all below it.
  std::uint64_t count_size = 0;
  std::vector<std::uint64_t> total_sizes;
};

void Parser::symbol_table(Cursor& cursor) {
  const Address tree = address(cursor, "B-tree address");
  local_heap(address(cursor, "heap address"));
  later([this, tree] { btree1(tree, {}); });
}

void Parser::symbol_table_entry(Cursor& entry) {
  length(entry, "name offset", number);
  follow_object(address(entry, "object address"));
  const std::uint64_t cached = entry.field("cache type", code, 4);
  entry.field("reserved", reserved, 4);
  Cursor scratch = entry.part(16);
  if (cached == 1) symbol_table(scratch);
  if (cached == 2) scratch.field("link value offset", number, 4);
  entry.skip(16);
}

void Parser::symbol_table_node(Address at) {
  Cursor node = open("symbol table node", at, "SNOD");
  node.field("reserved", reserved, 1);
  const std::uint64_t entries = node.field("entries", count, 2);
  const Range count_field = node.last();
  const std::uint64_t end = node.position() + entries * (length_size_ + offset_size_ + 24);
  for (std::uint64_t index = 0; index < entries && node; ++index) {
    Cursor entry = node.nested("symbol table entry");
    symbol_table_entry(entry);
    entry.set_removal({.list_end = end, .counts = {count_field}});
    node.resume_after(entry);
  }
}

// Of a group when `chunking` is null.
void Parser::btree1(Address at, const SharedChunking& chunking) {
  Cursor node = open("v1 B-tree node", at);
  node.signature("TREE");
  node.field("node type", code, 1);
  const bool is_leaf = node.field("level", count, 1) == 0;
  const std::uint64_t entries = node.field("entries", count, 2);
  const Range count_field = node.last();
  address(node, "left sibling");
  address(node, "right sibling");
  const std::uint64_t key_size = chunking ? 8 + 8 * chunking->dimensions : length_size_;
  const std::uint64_t end = node.position() + entries * (key_size + offset_size_) + key_size;
  for (std::uint64_t index = 0; index <= entries && node; ++index) {
    Cursor entry = node.nested("v1 B-tree entry");
    const std::uint64_t bytes = chunking ? entry.field("chunk size", size, 4) : 0;
    if (chunking && is_leaf && index == 0 && entries != 0 && !chunking->is_filtered) {
      draft_.require_product(chunking->extents, entry.last());
    } else if (chunking && is_leaf && index < entries) {
      const bool is_plain = !chunking->is_filtered;
      draft_.require(entry.last(), is_plain ? chunking->chunk_size : 1,
                     is_plain ? chunking->chunk_size : draft_.file.size());
    }
    const std::uint64_t mask = chunking ? entry.field("filter mask", flags, 4) : 0;
    for (std::uint64_t axis = 0; chunking && axis < chunking->dimensions && entry; ++axis) {
      entry.field("chunk offset", number, 8);
    }
    if (!chunking) length(entry, "name offset", number);
    if (index < entries) {
      const Address child = address(entry, "child address");
      entry.set_removal({.list_end = end, .counts = {count_field}});
      if (is_leaf && chunking) {
        chunk(child, bytes, mask, *chunking);
      } else if (entry) {
        later([=, this] { is_leaf ? symbol_table_node(child) : btree1(child, chunking); });
      }
    }
    node.resume_after(entry);
  }
}

void Parser::btree2(Address at, const SharedHeap& heap, const SharedChunking& chunking) {
  constexpr std::uint64_t node_overhead = 10;
  constexpr std::uint64_t max_depth = 32;
  Cursor header = open("v2 B-tree header", at, "BTHD");
  const auto tree = std::make_shared<Tree>();
  tree->heap = heap;
  tree->chunking = chunking;
  tree->type_field = header.stated("type", code, 1);
  tree->type = tree->type_field.value;
  const std::uint64_t node_size = header.field("node size", size, 4);
  tree->record_size = header.field("record size", size, 2);
  const std::uint64_t depth = header.field("depth", count, 2);
  header.field("split percent", number, 1);
  header.field("merge percent", number, 1);
  const Address root = address(header, "root address");
  header.field("root records", count, 2);
  const Stated root_records = header.last();
  length(header, "total records", count);
  tree->total_field = header.last();
  if (depth == 0) draft_.require_equal(root_records, header.last());
  header.checksum(lookup3);
  if (!header || tree->record_size == 0 || node_size < node_overhead || depth > max_depth) return;

  std::uint64_t most_below = (node_size - node_overhead) / tree->record_size;
  tree->count_size = bytes_for(most_below);
  tree->total_sizes = {0};
  while (tree->total_sizes.size() <= depth) {
    const std::uint64_t pointer = offset_size_ + tree->count_size + tree->total_sizes.back();
    const std::uint64_t most =
        (node_size - node_overhead - pointer) / (tree->record_size + pointer);
    most_below = (most + 1) * most_below + most;
    tree->total_sizes.push_back(bytes_for(most_below));
  }
  later([=, this] { btree2_node(tree, root, depth, root_records); });
}

void Parser::btree2_node(const std::shared_ptr<Tree>& tree, Address at, std::uint64_t depth,
                         Range records_field) {
  Cursor node =
      depth == 0 ? open("v2 B-tree leaf", at, "BTLF") : open("v2 B-tree node", at, "BTIN");
  draft_.require_equal(node.stated("type", code, 1), tree->type_field);
  const std::uint64_t records = draft_.map.get(draft_.file, records_field);
  const std::uint64_t end = node.position() + records * tree->record_size + 4;
  for (std::uint64_t index = 0; index < records && node; ++index) {
    Cursor record = node.nested("v2 B-tree record", tree->record_size);
    btree2_record(record, *tree);
    record.field("rest", data, record.remaining());
    if (depth == 0)
      record.set_removal({.list_end = end, .counts = {records_field, tree->total_field}});
    node.skip(tree->record_size);
  }
  for (std::uint64_t index = 0; depth > 0 && index <= records && node; ++index) {
    const Address child = address(node, "child address");
    node.field("child records", count, tree->count_size);
    const Range child_records = node.last();
    node.field("records below", count, tree->total_sizes[depth - 1]);
    if (node) later([=, this] { btree2_node(tree, child, depth - 1, child_records); });
  }
  node.checksum(lookup3);
}

void Parser::btree2_record(Cursor& record, const Tree& tree) {
  Header unused;
  switch (tree.type) {
    case 1:    // Huge heap objects: plain, with an id;
    case 2:    // filtered, with an id;
    case 3:    // plain;
    case 4: {  // and filtered.
      const Address at = address(record, "object address");
      const std::uint64_t bytes = length(record, "object size");
      const bool readable = tree.type % 2 == 1 && tree.heap;
      stored_message(at, bytes, readable ? tree.heap->content : Message::bogus, unused);
      if (tree.type % 2 == 0) {
        record.field("filter mask", flags, 4);
        length(record, "unfiltered size");
      }
      if (tree.type <= 2) length(record, "object id", number);
      return;
    }
    case 5:  // Links by name,
    case 6:  // and by creation order.
      tree.type == 5 ? record.field("name hash", number, 4)
                     : record.field("creation order", number, 8);
      return heap_id(record, record.remaining(), tree.heap.get(), Message::link, unused);
    case 7: return shared_message_record(record);
    case 8:  // Attributes, likewise.
    case 9:
      heap_id(record, 8, tree.heap.get(), Message::attribute, unused);
      record.field("message flags", flags, 1);
      record.field("creation order", number, 4);
      if (tree.type == 8) record.field("name hash", number, 4);
      return;
    case 10:  // Chunks, plain and filtered.
    case 11: {
      if (!tree.chunking || tree.chunking->dimensions == 0) return;
      const std::uint64_t position_size = 8 * (tree.chunking->dimensions - 1);
      if (position_size >= tree.record_size) return;
      chunk_entry(record, tree.record_size - position_size, *tree.chunking);
      while (record.remaining() >= 8) record.field("chunk position", number, 8);
      return;
    }
    default: return;
  }
}

}  // namespace scifuzz::hdf5::map
