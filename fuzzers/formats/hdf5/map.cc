// The superblock, and the structures that belong to the file as a whole.
#include "formats/hdf5/map.h"

#include <algorithm>

#include "formats/hdf5/parser.h"
#include "formats/hdf5/resize.h"
#include "formats/hdf5/splice.h"
#include "formats/netcdf3/magic.h"

namespace scifuzz::hdf5 {
namespace {
constexpr std::string_view file_signature = "\x89HDF\r\n\x1a\n";
}

std::optional<std::uint64_t> find_superblock(Bytes file) {
  for (std::size_t offset = 0; offset < file.size(); offset = std::max(2 * offset, 512UL)) {
    if (as_text(file).substr(offset).starts_with(file_signature)) return offset;
  }
  return {};
}

bool is_hdf5(Bytes file) { return !netcdf::is_classic(file) && find_superblock(file); }

FormatMap map_file(Bytes file) {
  const auto offset = find_superblock(file);
  return offset ? map::Parser{file}.parse(*offset) : FormatMap{};
}

FormatMap map_metadata(Bytes file, ArrayChunks& chunks,
                       const std::function<void()>& between_steps) {
  const auto offset = find_superblock(file);
  return offset ? map::Parser{file, &chunks, between_steps}.parse(*offset) : FormatMap{};
}

namespace map {

FormatMap Parser::parse(std::uint64_t superblock_offset) && {
  draft_.map.base_address = superblock_offset;
  superblock(superblock_offset);
  for (; !queue_.empty(); queue_.pop_front()) {
    queue_.front()();
    between_steps_();
  }
  if (with_values()) global_heaps();
  draft_.map.splice = splice_message;
  draft_.map.resize = resize_message;
  draft_.map.sizes_to_try = message_sizes;
  // A structure whose size has grown covers the checksums of others, which must be repaired first.
  std::stable_sort(draft_.map.checksums.begin(), draft_.map.checksums.end(),
                   [](const Checksum& one, const Checksum& other) {
                     return one.covered.end() < other.covered.end();
                   });
  return std::move(draft_.map);
}

Address Parser::address(Cursor& cursor, std::string_view name) const {
  const std::uint64_t value = cursor.field(name, FieldKind::address, offset_size_);
  const std::uint64_t undefined = offset_size_ >= 8 ? unlimited : (1ULL << (8 * offset_size_)) - 1;
  return !cursor || value == undefined ? nowhere
                                       : place_of(saturating_add(value, draft_.map.base_address));
}

Address Parser::place_of(Address at) const {
  const auto found = cached_.find(at);
  return found == cached_.end() ? at : found->second;
}

std::uint64_t Parser::length(Cursor& cursor, std::string_view name, FieldKind kind) const {
  return cursor.field(name, kind, length_size_);
}

Cursor Parser::open(std::string_view name, Address at, std::string_view expected,
                    std::uint64_t max_size) {
  Cursor cursor{draft_, name, at, max_size};
  if (!cursor || !seen_.emplace(at, name).second) cursor.stop();
  if (!expected.empty() && cursor.signature(expected)) cursor.field("version", version, 1);
  return cursor;
}

void Parser::superblock(std::uint64_t offset) {
  Cursor cursor{draft_, "superblock", offset};
  cursor.signature(file_signature);
  const std::uint64_t format = cursor.field("version", version, 1);
  if (format < 2) {
    cursor.field("free-space version", version, 1);
    cursor.field("root entry version", version, 1);
    cursor.field("reserved", reserved, 1);
    cursor.field("shared header version", version, 1);
  }
  offset_size_ = cursor.field("size of offsets", size, 1);
  length_size_ = cursor.field("size of lengths", size, 1);
  if (offset_size_ == 0 || length_size_ == 0) return;
  if (format < 2) {
    cursor.field("reserved", reserved, 1);
    for (const char* name : {"group leaf K", "group internal K"}) {
      if (const Stated room = cursor.stated(name, count, 2)) draft_.map.capacities.push_back(room);
    }
  }
  cursor.field("consistency flags", flags, format < 2 ? 4 : 1);
  if (format == 1) {
    cursor.field("chunk index K", count, 2);
    cursor.field("reserved", reserved, 2);
  }
  const std::uint64_t stated_base = cursor.field("base address", number, offset_size_);
  follow_object(address(cursor, "extension address"));
  cursor.field("end-of-file address", size, offset_size_);
  if (cursor) draft_.map.end_of_file = cursor.last();
  draft_.map.end_of_file_bias = offset - stated_base;
  if (format >= 2) {
    follow_object(address(cursor, "root address"));
    return cursor.checksum(lookup3);
  }
  Cursor driver = open("driver information", address(cursor, "driver address"));
  driver.field("version", version, 1);
  driver.field("reserved", reserved, 3);
  const std::uint64_t driver_bytes = driver.field("size", size, 4);
  driver.field("driver", text, 8);
  driver.field("information", data, driver_bytes);
  Cursor root = cursor.nested("symbol table entry");
  symbol_table_entry(root);
}

void Parser::shared_message_table(Address at, std::uint64_t indexes) {
  Cursor table = open("shared message table", at);
  table.signature("SMTB");
  for (std::uint64_t index = 0; index < indexes && table; ++index) {
    table.field("version", version, 1);
    const bool is_tree = table.field("index type", code, 1) != 0;
    const std::uint64_t types = table.field("message types", flags, 2);
    table.field("smallest message", size, 4);
    table.field("list cutoff", count, 2);
    table.field("tree cutoff", count, 2);
    const std::uint64_t entries = table.field("messages", count, 2);
    const Address index_address = address(table, "index address");
    shared_heaps_.emplace_back(types, fractal_heap(address(table, "heap address"), Message::nil));
    if (is_tree) {
      btree2(index_address, {});
      continue;
    }
    Cursor list = open("shared message list", index_address);
    list.signature("SMLI");
    for (std::uint64_t entry = 0; entry < entries && list; ++entry) {
      shared_message_record(list);
    }
    list.checksum(lookup3);
  }
  table.checksum(lookup3);
}

void Parser::shared_message_record(Cursor& record) {
  const std::uint64_t end = record.position() + 9 + std::max<std::uint64_t>(8, offset_size_);
  const bool is_in_heap = record.field("location", code, 1) == 0;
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

void Parser::cache_image(Address at, std::uint64_t bytes) {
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
    const Address home = address(entry, "address");
    const std::uint64_t content_size = length(entry, "size");
    for (std::uint64_t parent = 0; parent < parents && entry; ++parent)
      address(entry, "parent address");
    list.resume_after(entry);
    if (list) cached_.emplace(home, list.position());
    list.skip(content_size);
  }
  image.skip(image.remaining() - 4);
  image.checksum(lookup3);
}

}  // namespace map
}  // namespace scifuzz::hdf5
