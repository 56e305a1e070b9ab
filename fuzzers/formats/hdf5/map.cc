// The superblock, the order of the work, and what all structures have in common.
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

std::uint64_t elements_up_to_the_last(std::span<const std::uint64_t> used,
                                      std::span<const std::uint64_t> chunk) {
  std::uint64_t last = 0;
  for (std::size_t axis = 0; axis < used.size(); ++axis) {
    if (used[axis] == 0) return 0;
    last = last * chunk[axis] + used[axis] - 1;
  }
  return last + 1;
}

FormatMap map_file(Bytes file, Purpose purpose) { return map::map_with(file, purpose, nullptr); }

namespace map {

FormatMap map_with(Bytes file, Purpose purpose, Conventions conventions) {
  const auto offset = find_superblock(file);
  return offset ? Parser{file, purpose}.parse(*offset, conventions) : FormatMap{};
}

FormatMap map_watched(Bytes file, Watcher& watcher) {
  const auto offset = find_superblock(file);
  return offset ? Parser{file, Purpose::validating, &watcher}.parse(*offset) : FormatMap{};
}

Parser::Parser(Bytes file, Purpose purpose, Watcher* watcher)
    : draft_(file, purpose,
             {&"structure.within_file"_rule, &"structure.fits"_rule, &"structure.signature"_rule,
              &"structure.checksum"_rule, &"structure.overlap"_rule}),
      watcher_(watcher) {
  if (watcher != nullptr) draft_.on_progress = [watcher] { watcher->progress(); };
}

FormatMap Parser::parse(std::uint64_t superblock_offset, Conventions conventions) && {
  draft_.map.base_address = superblock_offset;
  superblock(superblock_offset);
  model_.root = root_.at;
  for (; !unread_.empty(); unread_.pop_front()) object_header(*unread_.front());
  // The library falls back on this copy. It may be out of date, so no rule holds for it.
  if (Object stale; draft_.purpose == Purpose::editing) {
    symbol_table(
        {.object = stale, .symbol_tree = cached_root_.first, .symbol_heap = cached_root_.second});
    for (; !unread_.empty(); unread_.pop_front()) object_header(*unread_.front());
  }
  for (const auto& [attribute, owner] : attributes_) {
    draft_.subject = owner;
    const Type* type = model_.resolved(attribute->type);
    if (type != nullptr && check_attribute(draft_, *attribute, *type)) {
      const std::uint64_t bytes = attribute->space->elements() * type->size.value;
      follow_values(type, {attribute->values.offset, bytes}, "attribute message");
    }
  }
  is_in_attributes_ = false;
  for (const auto& [at, object] : model_.objects) dataset_values(object);
  draft_.subject = nowhere;
  if (draft_.purpose == Purpose::editing) find_global_heaps({0, draft_.file.size()});
  for (const Range& gap : hides_heap_ids_ ? draft_.unclaimed() : std::vector<Range>{})
    find_global_heaps(gap);
  if (draft_.lists_fields()) list_heap_values();
  if (draft_.checks_rules()) check_the_whole();
  if (draft_.checks_rules() && conventions != nullptr) conventions(draft_, model_);
  if (watcher_ != nullptr) watcher_->finish(draft_, model_);

  draft_.map.splice = splice_message;
  draft_.map.resize = resize_message;
  // A structure whose size has grown covers the checksums of others, which must be repaired first.
  std::stable_sort(draft_.map.checksums.begin(), draft_.map.checksums.end(),
                   [](const Checksum& one, const Checksum& other) {
                     return one.covered.end() < other.covered.end();
                   });
  return draft_.finish();
}

void Parser::check_the_whole() {
  const std::uint64_t used = draft_.unclaimed().back().offset;
  if (used > draft_.map.end_of_file_bias)
    draft_.require("superblock.end"_rule, end_of_file_, used - draft_.map.end_of_file_bias,
                   unlimited);
  for (const auto& [at, object] : model_.objects) {
    if (!object.is_whole) continue;
    if (at == root_.at)
      draft_.require_that("superblock.root"_rule, object.is_a_group(), root_.field, "a group's");
    // Without a count of its own, a header of version 2 has one link.
    if (object.links_stated) {
      draft_.require("object.links"_rule, object.links_stated, object.links_found, unlimited);
    } else {
      draft_.require_that("object.links"_rule, object.links_found <= 1, object.address.field,
                          "an object with no other link");
    }
  }
  check_virtual_cycles();
  for (const Type& type : types_) {
    const auto target = model_.objects.find(type.committed.at);
    if (target == model_.objects.end() || !target->second.is_whole) continue;
    draft_.require_that("shared.target"_rule,
                        model_.resolved(&type) != nullptr && target->second.storage.empty(),
                        type.committed.field, "a committed datatype's");
  }
}

Address Parser::address(Cursor& cursor, std::string_view name) const {
  const Stated field = cursor.stated(name, FieldKind::address, offset_size_);
  if (!field || field.value == all_ones(offset_size_)) return {nowhere, field};
  return {std::min(saturating_add(field.value, draft_.map.base_address), nowhere - 1), field};
}

Address Parser::required_address(Cursor& cursor, std::string_view name) {
  Address found = address(cursor, name);
  draft_.require_that("structure.required"_rule, static_cast<bool>(found), found.field,
                      "a defined one");
  return found;
}

void Parser::owner_address(Cursor& cursor, std::string_view name, const Address& owner) {
  draft_.require("structure.owner"_rule, address(cursor, name).field, owner.field.value);
}

std::uint64_t Parser::length(Cursor& cursor, std::string_view name, FieldKind kind) const {
  return cursor.field(name, kind, length_size_);
}

void Parser::stop_unless(bool holds, Cursor& cursor) const {
  if (!holds && !draft_.lists_fields()) cursor.stop();
}

std::uint64_t Parser::version_field(Cursor& cursor, std::uint64_t least, std::uint64_t most,
                                    std::string_view name) {
  const Stated field = cursor.stated(name, version, 1);
  stop_unless(draft_.require("structure.version"_rule, field, least, most), cursor);
  return field.value;
}

std::uint64_t Parser::flags_field(Cursor& cursor, std::uint64_t defined, std::uint64_t bytes) {
  const std::uint64_t bits = cursor.field("flags", flags, bytes);
  draft_.require_that("structure.flags"_rule, (bits & ~defined) == 0, cursor.last(),
                      "only defined flags", bits & defined);
  return bits;
}

void Parser::note_name(const Stated& name) {
  if (name.size > model_.longest_name.size) model_.longest_name = name;
}

Cursor Parser::open(std::string_view name, const Address& address, std::string_view expected,
                    std::uint64_t max_size) {
  Cursor cursor{draft_, name, place_of(address.at), max_size, address ? address.field : Stated{}};
  if (cursor && !seen_.emplace(address.at, name).second) {
    draft_.require_that("structure.overlap"_rule, false, address.field,
                        "one that nothing else leads to");
    cursor.stop();
  }
  if (!expected.empty() && cursor.signature(expected)) version_field(cursor, 0, 0);
  return cursor;
}

bool Parser::claim(const Cursor& cursor, const Address& address, std::uint64_t bytes,
                   const Stated& length_field) {
  if (!cursor || cached_.contains(address.at)) return static_cast<bool>(cursor);
  return draft_.claim({cursor.start(), std::max(bytes, cursor.so_far().size)}, address.field,
                      length_field);
}

// A family may have a single member, but the parts of a split file each have their own addresses.
void Parser::note_driver(const Stated& name) {
  const std::optional<Range>& end = draft_.map.end_of_file;
  const std::string_view driver = draft_.text_of(name);
  const bool has_its_size = end && draft_.map.get(draft_.file, *end) <= draft_.file.size();
  if (driver == "NCSAmult" || ((driver == "NCSAfami" || driver == "Subfilin") && !has_its_size))
    draft_.leave_unchecked(part_of_a_set);
}

void Parser::superblock(std::uint64_t offset) {
  Cursor cursor{draft_, "superblock", offset};
  cursor.signature(file_signature);
  const std::uint64_t format = version_field(cursor, 0, 3);
  cursor.tag(Part::superblock_version);
  if (format < 2) {
    version_field(cursor, 0, 0, "free-space version");
    version_field(cursor, 0, 0, "root entry version");
    cursor.field("reserved", reserved, 1);
    version_field(cursor, 0, 0, "shared header version");
  }
  const auto size_of = [&](std::string_view name) {
    const std::uint64_t bytes = cursor.field(name, size, 1);
    const bool is_defined = std::has_single_bit(bytes) && bytes >= 2 && bytes <= 32;
    draft_.require_that("superblock.sizes"_rule, is_defined, cursor.last(), "2, 4, 8, 16 or 32", 8);
    if (is_defined && bytes > 8) draft_.leave_unchecked("it has numbers of more than 64 bits");
    stop_unless(is_defined && bytes <= 8, cursor);
    return bytes;
  };
  offset_size_ = size_of("size of offsets");
  length_size_ = size_of("size of lengths");
  if (offset_size_ == 0 || length_size_ == 0) return;
  const auto capacity = [&](std::string_view name) {
    return cursor.bounded("superblock.k"_rule, name, count, 2, 1, unlimited);
  };
  if (format < 2) {
    cursor.field("reserved", reserved, 1);
    group_leaf_k_ = capacity("group leaf K");
    if (cursor) draft_.map.capacities.push_back(cursor.last());
    group_internal_k_ = capacity("group internal K");
    if (cursor) draft_.map.capacities.push_back(cursor.last());
  }
  cursor.field("consistency flags", flags, format < 2 ? 4 : 1);
  draft_.require_that("structure.flags"_rule, format < 3 || cursor.last().value <= 7,
                      cursor.tag(Part::status_flags), "only defined flags", 0);
  if (format == 1) {
    chunk_index_k_ = capacity("chunk index K");
    cursor.field("reserved", reserved, 2);
  }
  const std::uint64_t stated_base = cursor.field("base address", number, offset_size_);
  extension_ = address(cursor, "extension address");
  const Stated end = cursor.stated("end-of-file address", size, offset_size_);
  if (cursor) draft_.map.end_of_file = end;
  draft_.map.end_of_file_bias = offset - stated_base;

  Address driver_address;
  if (format >= 2) {
    root_ = required_address(cursor, "root address");
    cursor.tag(Part::object_address);
    cursor.checksum(lookup3);
  } else {
    driver_address = address(cursor, "driver address");
  }
  Cursor driver = open("driver information", driver_address);
  version_field(driver, 0, 0);
  driver.tag_structure(Part::driver);
  driver.field("reserved", reserved, 3);
  const Stated driver_bytes = driver.stated("size", size, 4);
  note_driver(driver.stated("driver", text, 8));
  driver.measured(driver_bytes, "information", data);
  claim(driver, driver_address);
  if (!draft_.map.unchecked.empty() && !draft_.lists_fields()) return;

  follow_object(extension_, 0);
  if (format >= 2) {
    follow_object(root_, 1);
  } else {
    Cursor root = cursor.nested("symbol table entry");
    symbol_table_entry(root, nullptr, nullptr);
    cursor.continue_at(root);
  }
  claim(cursor, {offset, end});
  // The extension says whether this file is all there is, and where a cache image is.
  if (extension_ && !unread_.empty()) {
    object_header(*unread_.front());
    unread_.pop_front();
  }
  if (!draft_.map.unchecked.empty() && !draft_.lists_fields()) return unread_.clear();
  if (draft_.require("superblock.end"_rule, end, 0,
                     draft_.file.size() - draft_.map.end_of_file_bias))
    end_of_file_ = end;
}

}  // namespace map
}  // namespace scifuzz::hdf5
