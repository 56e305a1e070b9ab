// B-trees of version 1, and the symbol tables under them.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

struct Parser::OldTree {
  const Chunking* chunking = nullptr;  // null for a group's
  Object* group = nullptr;
  Range names = {};

  // The latest of each, which the next must follow.
  std::optional<std::string_view> name = {};
  std::vector<std::uint64_t> position = {};
  std::map<std::uint64_t, std::pair<Address, Address>> node = {};  // and its right one, by level
};

void Parser::symbol_table(const Header& header) {
  OldTree tree{.group = &header.object, .names = local_heap(header.symbol_heap)};
  btree1(header.symbol_tree, tree, {}, 0);
}

void Parser::chunk_tree(const Address& at, const Chunking& chunking) {
  OldTree tree{.chunking = &chunking};
  btree1(at, tree, {}, 0);
}

// Returns its name. The root's has no heap of names, and no owner.
Stated Parser::symbol_table_entry(Cursor& entry, const Range* names, Object* owner) {
  enum Cached : std::uint64_t { nothing, group, soft_link };
  const Stated offset = entry.stated("name offset", number, length_size_);
  const Address object = address(entry, "object address");
  entry.tag(Part::object_address);
  const std::uint64_t cached = entry.bounded("symbol.cache"_rule, "cache type", code, 4, nothing,
                                             names == nullptr ? group : soft_link);
  entry.field("reserved", reserved, 4);
  Cursor scratch = entry.part(16);
  if (cached == group && 2 * offset_size_ <= 16) {
    const std::pair table{address(scratch, "B-tree address"), address(scratch, "heap address")};
    if (names == nullptr) cached_root_ = table;
  }
  if (cached == soft_link && names != nullptr) {
    name_in(*names, scratch.stated("link value offset", number, 4));
  } else {
    draft_.require_that("structure.required"_rule, static_cast<bool>(object), object.field,
                        "a defined one");
    follow_object(object, 1);
  }
  entry.skip(16);
  if (names == nullptr) {
    root_ = object;
    return {};
  }
  const Stated name = name_in(*names, offset);
  if (name) owner->hard_links.emplace(draft_.text_of(name), object.at);
  draft_.require_that(
      "link.name"_rule,
      name.name.empty() || (name && draft_.text_of(name).find('/') == std::string::npos), offset,
      "that of a name without a slash");
  return name;
}

void Parser::symbol_table_node(const Address& at, OldTree& tree) {
  const std::uint64_t entry_size = length_size_ + offset_size_ + 24;
  Cursor node = open("symbol table node", at);
  if (node.signature("SNOD")) version_field(node, 1, 1);
  node.field("reserved", reserved, 1);
  const Stated entries = node.stated("entries", count, 2);
  stop_unless(draft_.require("btree.entries"_rule, entries, 0, 2 * group_leaf_k_) &&
                  claim(node, at, node.so_far().size + 2 * group_leaf_k_ * entry_size),
              node);
  node.counted(entries, entry_size);
  const std::uint64_t end = node.position() + entries.value * entry_size;
  if (node && watcher_ != nullptr) {
    if (entries.value == 0) watcher_->empty_node(draft_.subject);
    watch_unused_room({end, (2 * group_leaf_k_ - entries.value) * entry_size}, length_size_,
                      entry_size, Leftover::link);
  }
  for (std::uint64_t index = 0; index < entries.value && node; ++index) {
    Cursor entry = node.nested("symbol table entry");
    if (const Stated name = symbol_table_entry(entry, &tree.names, tree.group)) {
      note_name(name);
      const std::string_view letters = draft_.text_of(name);
      draft_.require_that("btree.order"_rule, !tree.name || *tree.name < letters, name,
                          "a name after the one before it");
      tree.name = letters;
    }
    if (draft_.lists_fields()) entry.set_removal({.list_end = end, .counts = {entries}});
    node.resume_after(entry);
  }
}

namespace {

// Reads a key's position. Only that of a chunk is checked, and not the bounds in other keys.
void chunk_position(Cursor& entry, const Chunking& chunking, std::vector<std::uint64_t>* latest) {
  MapDraft& draft = entry.draft();
  const std::vector<Stated>& extents = chunking.storage.chunk;
  bool is_ahead = latest == nullptr || latest->empty();
  if (latest != nullptr) latest->resize(extents.size());
  for (std::size_t axis = 0; axis < extents.size() && entry; ++axis) {
    const Stated offset = entry.stated("chunk offset", number, 8);
    if (latest == nullptr || chunking.space == nullptr || chunking.bytes == 0) continue;
    const bool is_last = axis + 1 == extents.size();
    if (!draft.require_that("chunk.position"_rule,
                            offset.value % extents[axis].value == 0 &&
                                (offset.value == 0 ||
                                 (!is_last && offset.value < chunking.space->limit(axis).value)),
                            offset, "a multiple of the chunk's extent, within the dataset", 0)) {
      draft.blame_too(extents[axis]);
      if (!is_last) draft.blame_too(chunking.space->limit(axis));
    }
    std::uint64_t& before = (*latest)[axis];
    is_ahead = is_ahead || offset.value > before ||
               !draft.require_that("btree.order"_rule, offset.value == before && !is_last, offset,
                                   "a position after that of the chunk before it");
    before = offset.value;
  }
}

}  // namespace

// The library clears a node's unused room, but before 1.10 only in symbol tables.
void Parser::watch_unused_room(const Range& room, std::uint64_t key_size, std::uint64_t entry_size,
                               Leftover::Kind kind, const Chunking* chunking, const Range* names) {
  const auto number_at = [&](std::uint64_t at, std::uint64_t bytes) {
    return draft_.map.get(draft_.file, {at, bytes});
  };
  // A node in a cache image has no such room.
  if (!cached_.empty() || (chunking != nullptr && chunking->space == nullptr)) return;
  for (std::uint64_t at = room.offset; at < room.end() && draft_.step(); at += entry_size) {
    const std::uint64_t child = number_at(at + key_size, offset_size_);
    if (child == 0 || child == all_ones(offset_size_)) return;
    // Chunks beyond the extent are gone because the dataset has shrunk.
    bool is_wanted = true;
    for (std::size_t axis = 0; chunking != nullptr && axis < chunking->space->extents.size();
         ++axis)
      is_wanted =
          is_wanted && number_at(at + 8 + 8 * axis, 8) < chunking->space->extents[axis].value;
    const Range target{saturating_add(child, draft_.map.base_address),
                       kind == Leftover::chunk ? number_at(at, 4) : 8};
    // An old library may have left the entries of another tree here, whose keys name nothing.
    if (kind == Leftover::link_node && names != nullptr) {
      const std::uint64_t name = number_at(at + entry_size, length_size_);
      is_wanted = name < names->size && number_at(names->offset + name, 1) >= ' ';
    }
    const std::string_view start =
        as_text(draft_.file).substr(std::min(target.offset, draft_.file.size()), 4);
    const bool is_of_its_kind = kind == Leftover::chunk ||
                                (kind == Leftover::link ? start == "OHDR" || start.starts_with('\1')
                                                        : start == "TREE" || start == "SNOD");
    if (is_wanted && is_of_its_kind) watcher_->beyond_count(draft_.subject, {target, kind});
  }
}

void Parser::btree1(const Address& at, OldTree& tree, std::optional<std::uint64_t> level,
                    unsigned depth) {
  if (depth > deepest_nesting)
    return draft_.leave_unchecked("it has a B-tree of more than 64 levels");
  const Chunking* chunking = tree.chunking;
  const std::uint64_t key_size =
      chunking != nullptr ? 8 + 8 * chunking->storage.chunk.size() : length_size_;
  const std::uint64_t room = 2 * (chunking != nullptr ? chunk_index_k_ : group_internal_k_);
  Cursor node = open("v1 B-tree node", at);
  node.signature("TREE");
  const Stated type = node.stated("node type", code, 1);
  const Stated own_level = node.stated("level", count, 1);
  const Stated entries = node.stated("entries", count, 2);
  const bool is_leaf = own_level.value == 0;
  const Address left = address(node, "left sibling");
  const Address right = address(node, "right sibling");
  stop_unless(draft_.require("btree.type"_rule, type, chunking != nullptr ? 1 : 0) &&
                  (!level || draft_.require("btree.level"_rule, own_level, *level)) &&
                  draft_.require("btree.entries"_rule, entries, is_leaf ? 0 : 1, room) &&
                  claim(node, at, node.so_far().size + room * (key_size + offset_size_) + key_size),
              node);
  if (node && draft_.checks_rules()) {
    auto& [previous, its_right] = tree.node[own_level.value];
    draft_.require("btree.siblings"_rule, left.field,
                   previous ? previous.field.value : all_ones(offset_size_));
    draft_.require("btree.siblings"_rule, its_right.field, at.field.value);
    if (!level) draft_.require("btree.siblings"_rule, right.field, all_ones(offset_size_));
    previous = at;
    its_right = right;
  }

  const std::uint64_t end = node.position() + entries.value * (key_size + offset_size_) + key_size;
  if (node && watcher_ != nullptr) {
    const Leftover::Kind kind = chunking == nullptr ? Leftover::link_node
                                : is_leaf           ? Leftover::chunk
                                                    : Leftover::chunk_node;
    watch_unused_room({end - key_size, (room - entries.value) * (key_size + offset_size_)},
                      key_size, key_size + offset_size_, kind, chunking, &tree.names);
  }
  for (std::uint64_t index = 0; index <= entries.value && node; ++index) {
    Cursor entry = node.nested("v1 B-tree entry");
    const bool has_child = index < entries.value;
    Stated bytes;
    std::uint64_t mask = 0;
    if (chunking != nullptr) {
      bytes = entry.stated("chunk size", size, 4);
      mask = entry.field("filter mask", flags, 4);
      chunk_position(entry, *chunking,
                     is_leaf && has_child && draft_.checks_rules() ? &tree.position : nullptr);
    } else {
      name_in(tree.names, entry.stated("name offset", number, length_size_));
    }
    const Address child = has_child ? required_address(entry, "child address") : Address{};
    if (has_child && draft_.lists_fields())
      entry.set_removal({.list_end = end, .counts = {entries}});
    node.resume_after(entry);
    if (!child) continue;
    if (!is_leaf) {
      btree1(child, tree, own_level.value - 1, depth + 1);
    } else if (chunking != nullptr) {
      watch_chunk(chunk(child, bytes, mask, *chunking), *chunking, [&] {
        Chunking::Position position = tree.position;
        for (std::size_t axis = 0; axis < position.size(); ++axis)
          position[axis] /= chunking->storage.chunk[axis].value;
        return position;
      });
    } else {
      symbol_table_node(child, tree);
    }
  }
}

}  // namespace scifuzz::hdf5::map
