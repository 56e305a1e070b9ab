// B-trees of version 2, and the indexes that are made of them.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

struct Parser::Tree {
  const ReadRecord& read_record;
  Stated type = {};
  Stated node_size = {};
  std::uint64_t record_size = 0;
  Stated total = {};

  // The width of a child's own count; and at each depth the most records of a node, and the width
  // of its count with all below it.
  std::uint64_t count_size = 0;
  std::vector<std::uint64_t> capacities = {};
  std::vector<std::uint64_t> total_sizes = {0};
};

// Two nodes that merge, and the record between them, must fit into one.
void Parser::btree2_percents(Cursor& at) {
  const std::uint64_t split = at.bounded("btree.percent"_rule, "split percent", number, 1, 4, 100);
  at.bounded("btree.percent"_rule, "merge percent", number, 1, 1,
             (split < 4 ? 100 : split) / 2 - 1);
}

Stated Parser::btree2(const Address& at, std::uint64_t type, std::uint64_t record_size,
                      const ReadRecord& read_record) {
  const std::uint64_t errors = draft_.errors();
  Cursor header = open("v2 B-tree header", at, "BTHD");
  Tree tree{read_record};
  header.bounded("btree.type"_rule, "type", code, 1, type, type);
  tree.type = header.last();
  header.bounded("btree.shape"_rule, "node size", size, 4, btree2_overhead + record_size,
                 unlimited);
  tree.node_size = header.last();
  tree.record_size =
      header.bounded("btree.type"_rule, "record size", size, 2, record_size, record_size);
  const Stated depth = header.stated("depth", count, 2);
  btree2_percents(header);
  const Address root = address(header, "root address");
  const Stated root_records = header.stated("root records", count, 2);
  tree.total = header.stated("total records", count, length_size_);
  header.checksum(lookup3);
  if (!claim(header, at) || tree.record_size == 0 || tree.node_size.value < btree2_overhead ||
      (draft_.errors() != errors && !draft_.lists_fields()))
    return {};

  const std::uint64_t room = tree.node_size.value - btree2_overhead;
  std::uint64_t most_below = tree.capacities.emplace_back(room / tree.record_size);
  tree.count_size = bytes_for(most_below);
  while (tree.capacities.size() <= depth.value) {
    const std::uint64_t pointer = offset_size_ + tree.count_size + tree.total_sizes.back();
    const std::uint64_t most = (room - std::min(room, pointer)) / (tree.record_size + pointer);
    most_below = saturating_add(saturating_multiply(most + 1, most_below), most);
    if (most == 0 || most_below == unlimited) {
      draft_.require("btree.shape"_rule, depth, 0, tree.capacities.size() - 1);
      return {};
    }
    tree.capacities.push_back(most);
    tree.total_sizes.push_back(bytes_for(most_below));
  }
  if (!root) draft_.require("btree.total"_rule, root_records, 0);
  const std::uint64_t found = btree2_node(tree, root, depth.value, root_records);
  if (draft_.errors() == errors && !draft_.require("btree.total"_rule, tree.total, found))
    draft_.blame_too(root_records, tree.total.value, tree.total.value);
  return draft_.errors() == errors ? tree.total : Stated{};
}

// Returns how many records it has, with all below it.
std::uint64_t Parser::btree2_node(const Tree& tree, const Address& at, std::uint64_t depth,
                                  const Stated& records) {
  Cursor node =
      depth == 0 ? open("v2 B-tree leaf", at, "BTLF") : open("v2 B-tree node", at, "BTIN");
  draft_.require_equal("btree.type"_rule, node.stated("type", code, 1), tree.type);
  stop_unless(draft_.require("btree.entries"_rule, records, 0, tree.capacities[depth]) &&
                  claim(node, at, tree.node_size.value, tree.node_size),
              node);
  const std::uint64_t start = node.position();
  const std::uint64_t end = start + records.value * tree.record_size;
  node.skip(end - start);
  std::uint64_t found = records.value;
  // In the order of the keys.
  for (std::uint64_t index = 0; index <= records.value && node; ++index) {
    if (depth > 0) {
      const Address child = required_address(node, "child address");
      const Stated own = node.stated("child records", count, tree.count_size);
      const Stated all = node.stated("records below", count, tree.total_sizes[depth - 1]);
      const std::uint64_t errors = draft_.errors();
      const std::uint64_t below = node ? btree2_node(tree, child, depth - 1, own) : 0;
      if (draft_.errors() == errors) draft_.require("btree.total"_rule, all, below);
      found += below;
    }
    if (index == records.value) break;
    Cursor record{draft_, "v2 B-tree record", start + index * tree.record_size, tree.record_size};
    tree.read_record(record);
    record.field("rest", data, record.remaining());
    if (!draft_.goes_on()) node.stop();
    if (depth == 0 && draft_.lists_fields())
      record.set_removal({.list_end = end + 4, .counts = {records, tree.total}});
  }
  node.checksum(lookup3);
  return found;
}

void Parser::dense_storage(const Dense& dense, Header& header) {
  const FractalHeap& heap = fractal_heap(dense.heap);
  const bool has_links = dense.content == Message::link;
  if (!heap.id_size) return;
  if (!has_links && !draft_.require("fractal_heap.sizes"_rule, heap.id_size, 8)) return;
  std::uint64_t in_own_heap = 0;
  const auto index = [&](const Address& at, bool is_by_name) {
    std::uint64_t latest = 0;
    std::string_view latest_name;
    const auto read_record = [&](Cursor& record) {
      const auto read_key = [&](std::uint64_t order_size) {
        return is_by_name ? record.stated("name hash", number, 4)
                          : record.stated("creation order", number, order_size);
      };
      Stated key = has_links ? read_key(8) : Stated{};
      // An attribute's flags follow its id, and say which heap that is for.
      const bool is_shared =
          !has_links && record.remaining() > 8 && (draft_.file[record.position() + 8] & 2) != 0;
      const FractalHeap* holder = is_shared ? shared_heap(Message::attribute) : &heap;
      const Content* content =
          heap_id(record, has_links ? record.remaining() : 8, holder, dense.content);
      if (!has_links) {
        draft_.require_that("shared.target"_rule, holder != nullptr,
                            record.stated("message flags", flags, 1), "a kind that the file shares",
                            0);
        if (is_by_name) record.field("creation order", number, 4);
        key = read_key(4);
      }
      if (is_by_name) adopt(header, dense.content, content);
      if (is_by_name && !is_shared) ++in_own_heap;
      if (content == nullptr || !draft_.checks_rules() || !draft_.scan(content->letters.size()))
        return;
      // Other names are compared later, with those in the header.
      draft_.require_that(
          "name.unique"_rule,
          content->name || std::exchange(latest_name, content->letters) != content->letters, key,
          "that of another name");
      const std::uint64_t right = is_by_name       ? lookup3(as_bytes(content->letters))
                                  : content->order ? content->order.value
                                                   : key.value;
      if (!draft_.require("dense.key"_rule, key, right)) return draft_.blame_too(content->name);
      draft_.require("btree.order"_rule, key, std::exchange(latest, key.value), unlimited);
    };
    const std::uint64_t type = (has_links ? 5U : 8U) + (is_by_name ? 0U : 1U);
    const std::uint64_t rest = has_links ? (is_by_name ? 4 : 8) : (is_by_name ? 9 : 5);
    return btree2(at, type, heap.id_size.value + rest, read_record);
  };
  const Stated by_name = index(dense.by_name, true);
  draft_.require_equal("dense.indexes"_rule, index(dense.by_order, false), by_name);
  if (heap.is_readable)
    draft_.require("dense.indexes"_rule, by_name, by_name.value - in_own_heap + heap.objects);
}

void Parser::chunk_tree2(const Address& at, const Chunking& chunking) {
  if (chunking.storage.chunk.empty()) return;
  const std::size_t axes = chunking.storage.chunk.size() - 1;
  const std::uint64_t entry_size = chunk_entry_size(chunking);
  std::vector<std::uint64_t> latest;
  btree2(at, chunking.filters.empty() ? 10 : 11, entry_size + 8 * axes, [&](Cursor& record) {
    const Range place = chunk_entry(record, entry_size, chunking);
    std::vector<std::uint64_t> position;
    while (position.size() < axes && record) {
      const std::size_t axis = position.size();
      position.push_back(record.field("chunk position", number, 8));
      if (chunking.space == nullptr || chunking.bytes == 0) continue;
      const std::uint64_t chunks =
          divide_up(chunking.space->limit(axis).value, chunking.storage.chunk[axis].value);
      draft_.require("chunk.position"_rule, record.last(), 0, chunks - 1);
    }
    draft_.require_that("btree.order"_rule, latest < position, record.last(),
                        "a position after that of the chunk before it");
    watch_chunk(place, chunking, [&] { return position; });
    latest = std::move(position);
  });
}

}  // namespace scifuzz::hdf5::map
