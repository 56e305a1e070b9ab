// The messages of the superblock's extension, and the structures that they lead to.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

void Parser::file_message(Cursor& body, Message type) {
  if (type == Message::file_space_info) return file_space(body);
  version_field(body, 0, 0);
  if (type == Message::shared_message_table) {
    const Address at = required_address(body, "table address");
    body.bounded("shared.table"_rule, "indexes", count, 1, 1, 8);
    shared_message_table(at, body.last());
  } else if (type == Message::btree_k_values) {
    chunk_index_k_ = body.bounded("superblock.k"_rule, "chunk index K", count, 2, 1, unlimited);
    group_internal_k_ =
        body.bounded("superblock.k"_rule, "group internal K", count, 2, 1, unlimited);
    group_leaf_k_ = body.bounded("superblock.k"_rule, "group leaf K", count, 2, 1, unlimited);
  } else if (type == Message::driver_info) {
    body.tag_structure(Part::driver);
    note_driver(body.stated("driver", text, 8));
    body.measured(body.stated("size", size, 2), "information", data);
  } else {
    const Address at = address(body, "image address");
    cache_image(at, length(body, "image size"));
  }
}

void Parser::file_space(Cursor& body) {
  const std::uint64_t format = version_field(body, 0, 1);
  const std::uint64_t strategy =
      body.bounded("file_space.settings"_rule, "strategy", code, 1, 0, format == 0 ? 4 : 3);
  const bool persists = format == 0 ? strategy == 1 : body.field("persistent", flags, 1) != 0;
  length(body, "smallest section");
  if (format > 0) {
    body.bounded("file_space.settings"_rule, "page size", size, length_size_, 512, 1ULL << 30);
    body.field("page end threshold", size, 2);
    body.field("end of allocation", size, offset_size_);
  }
  for (int left = format == 0 ? 6 : 12; persists && left > 0; --left)
    free_space(address(body, "manager address"), false, draft_.file.size());
}

void Parser::shared_message_table(const Address& at, const Stated& indexes) {
  constexpr std::uint64_t shared_messages = 7;
  Cursor table = open("shared message table", at);
  table.signature("SMTB");
  for (std::uint64_t index = 0; index < indexes.value && table; ++index) {
    version_field(table, 0, 0);
    const bool is_tree = table.bounded("shared.table"_rule, "index type", code, 1, 0, 1) != 0;
    const std::uint64_t types = table.field("message types", flags, 2);
    table.field("smallest message", size, 4);
    const Stated room = table.stated("list cutoff", count, 2);
    table.field("tree cutoff", count, 2);
    const Stated entries = table.stated("messages", count, 2);
    const Address index_address = address(table, "index address");
    shared_heaps_.emplace_back(types, &fractal_heap(address(table, "heap address")));
    if (is_tree) {
      btree2(index_address, shared_messages, 9 + std::max<std::uint64_t>(8, offset_size_),
             [this](Cursor& record) { shared_message_record(record); });
      continue;
    }
    draft_.require_within("shared.table"_rule, {}, entries, room);
    Cursor list = open("shared message list", index_address);
    list.signature("SMLI");
    for (std::uint64_t entry = 0; entry < entries.value && list; ++entry)
      shared_message_record(list);
    list.checksum(lookup3);
    claim(list, index_address);
  }
  table.checksum(lookup3);
  claim(table, at);
}

void Parser::shared_message_record(Cursor& record) {
  const std::uint64_t end = record.position() + 9 + std::max<std::uint64_t>(8, offset_size_);
  const bool is_in_heap = record.bounded("shared.table"_rule, "location", code, 1, 0, 1) == 0;
  record.field("hash", number, 4);
  if (is_in_heap) {
    record.field("reference count", count, 4);
    record.field("heap id", number, 8);
  } else {
    record.field("reserved", reserved, 1);
    record.field("message class", code, 1);
    record.field("message index", number, 2);
    address(record, "header address");
  }
  record.skip(end - record.position());
}

std::uint64_t Parser::place_of(std::uint64_t at) const {
  const auto found = cached_.find(at);
  return found == cached_.end() ? at : found->second;
}

void Parser::cache_image(const Address& at, std::uint64_t bytes) {
  Cursor image = open("cache image", at, "MDCI", bytes);
  image.field("flags", flags, 1);
  length(image, "size");
  const std::uint64_t entries = image.field("entries", count, 4);
  Cursor list = image.part(image.remaining() - 4);
  for (std::uint64_t index = 0; index < entries && list; ++index) {
    Cursor entry = list.nested("cache image entry");
    entry.field("type", code, 1);
    entry.field("flags", flags, 1);
    entry.field("ring", code, 1);
    entry.field("age", number, 1);
    entry.field("children", count, 2);
    entry.field("dirty children", count, 2);
    const std::uint64_t parents = entry.field("parents", count, 2);
    entry.field("place in the cache", number, 4);
    const Address home = required_address(entry, "address");
    const std::uint64_t content_size = length(entry, "size");
    for (std::uint64_t parent = 0; parent < parents && entry; ++parent)
      address(entry, "parent address");
    list.resume_after(entry);
    if (list && home) cached_.emplace(home.at, list.position());
    list.skip(content_size);
  }
  image.skip(image.remaining() - 4);
  image.checksum(lookup3);
  claim(image, at);
}

}  // namespace scifuzz::hdf5::map
