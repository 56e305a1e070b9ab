#pragma once

// The inside of map_file(), shared by the files in this folder. It first reads every object's
// header with its links and attributes, and then, when all types are known, the objects' values.

#include <deque>
#include <functional>
#include <memory>
#include <set>

#include "formats/hdf5/checksums.h"
#include "formats/hdf5/map.h"
#include "formats/hdf5/model.h"
#include "formats/hdf5/rules.h"
#include "formats/map_cursor.h"

namespace scifuzz::hdf5::map {

using enum FieldKind;

// Of B-trees and of types within types.
inline constexpr unsigned deepest_nesting = 64;

// Of a node: its signature, version, type and checksum.
inline constexpr std::uint64_t btree2_overhead = 10;

struct InflatedBlock;

struct FractalHeap {
  struct Block : Range {                // without its header
    InflatedBlock* inflated = nullptr;  // that the range is in, instead of the file
  };
  Stated id_size;
  std::uint64_t offset_size = 0;  // within an id
  std::uint64_t length_size = 0;
  std::uint64_t objects = 0;
  bool is_readable = false;
  std::map<std::uint64_t, Block> blocks;  // by their offset in the heap
  std::map<std::uint64_t, Block> huge;    // by their id
};

// What the chunks of one dataset must be like.
struct Chunking {
  Chunking(const Object& dataset, const Type* own_type);

  const Storage& storage;
  const Space* space;  // null unless it has the chunks' rank
  const Type* type;
  std::span<const Filter> filters;
  std::uint64_t bytes;

  // How many it takes to cover the extents, or else their maxima.
  [[nodiscard]] std::uint64_t count(bool at_the_most) const;

  // A position counts chunks along each axis.
  using Position = std::vector<std::uint64_t>;
  [[nodiscard]] Position position_in_array(std::uint64_t place) const;
  [[nodiscard]] std::uint64_t used_bytes(const Position& position) const;
};

// The parts of a selection that can be compared with others.
struct Selection {
  Stated rank;
  Stated measure;              // a field on which `elements` depends
  std::uint64_t elements = 0;  // unlimited where it depends on the dataset
};

// Each of these checks what an object's messages say of each other. It returns whether they agree.
bool check_dataset(MapDraft& draft, const Object& dataset, const Type& type);
bool check_attribute(MapDraft& draft, const Content& attribute, const Type& type);

class Parser {
 public:
  Parser(Bytes file, Purpose purpose, Watcher* watcher = nullptr);
  FormatMap parse(std::uint64_t superblock_offset, Conventions conventions = nullptr) &&;

 private:
  // map.cc
  void superblock(std::uint64_t offset);
  void note_driver(const Stated& name);
  void check_the_whole();
  Address address(Cursor& cursor, std::string_view name) const;
  Address required_address(Cursor& cursor, std::string_view name);
  void owner_address(Cursor& cursor, std::string_view name, const Address& owner);
  std::uint64_t length(Cursor& cursor, std::string_view name, FieldKind kind = size) const;
  // A cursor turns false on a version that is not defined, where only the breaches are wanted.
  std::uint64_t version_field(Cursor& cursor, std::uint64_t least, std::uint64_t most,
                              std::string_view name = "version");
  std::uint64_t flags_field(Cursor& cursor, std::uint64_t defined, std::uint64_t bytes = 1);
  void stop_unless(bool holds, Cursor& cursor) const;
  void note_name(const Stated& name);

  // Opens a structure, unless it has been seen. With an `expected` signature, it also reads that
  // and a version of zero.
  Cursor open(std::string_view name, const Address& address, std::string_view expected = {},
              std::uint64_t max_size = unlimited);
  // Claims what the cursor has read, or else `bytes` from its start.
  bool claim(const Cursor& cursor, const Address& address, std::uint64_t bytes = 0,
             const Stated& length_field = {});

  // file_messages.cc
  void file_message(Cursor& body, Message type);
  void file_space(Cursor& body);
  void shared_message_table(const Address& at, const Stated& indexes);
  void shared_message_record(Cursor& record);
  void cache_image(const Address& at, std::uint64_t bytes);
  // What a cache image holds is read there, and not at its address.
  [[nodiscard]] std::uint64_t place_of(std::uint64_t at) const;

  // object_headers.cc
  struct Dense {
    Message content;
    Stated flags;
    Address heap, by_name, by_order;
  };
  struct Header {
    Object& object;
    std::uint64_t version = 1;
    bool tracks_order = false;
    std::deque<std::pair<Address, Stated>> continuations = {};  // each with its size
    Stated chunk_size = {};                                     // of the one that is being read
    std::vector<Stated> message_types = {};
    std::vector<Stated> link_names = {};
    std::vector<Dense> dense = {};
    Address symbol_tree = {}, symbol_heap = {};
  };
  void follow_object(const Address& at, std::uint64_t links);
  void object_header(Object& object);
  void messages(Cursor& chunk, std::uint64_t bytes, Header& header);
  bool check_frame(Header& header, const Stated& type, const Stated& bits);
  void check_kind(const Header& header);

  // messages.cc
  static std::string_view message_name(Message type);
  void message(Cursor& body, Message type, Header& header);
  void adopt(Header& header, Message type, const Content* content);
  // These are null for what cannot be read.
  const Content* content_of(Cursor& body, Message type);
  const Content* shared_content(Cursor& body, Message type);
  const Space* dataspace(Cursor& body);
  void link(Cursor& body, Content& content);
  void attribute(Cursor& body, Content& content);
  void dense_info(Cursor& body, Message content, Header& header);

  // datatypes.cc
  const Type* datatype(Cursor& body, unsigned nesting = 0);
  void compound_members(Cursor& body, Type& type, std::uint64_t format, unsigned nesting);
  void enum_members(Cursor& body, Type& type, std::uint64_t format);
  void check_pointer(Type& type);

  // layouts.cc
  void fill_value(Cursor& body, Message type, Content& content);
  void filter_pipeline(Cursor& body, Content& content);
  void external_files(Cursor& body, Object& dataset);
  void layout(Cursor& body, Storage& storage);
  void indexed_layout(Cursor& body, Storage& storage);

  // values.cc
  void dataset_values(const Object& dataset);
  void chunk_index(const Object& dataset, const Type* type);
  // These two return its place, which is empty where there is none.
  Range chunk(const Address& at, const Stated& bytes, std::uint64_t filter_mask,
              const Chunking& chunking);
  // An address, and with filters a size and a mask, in `entry_size` bytes.
  Range chunk_entry(Cursor& cursor, std::uint64_t entry_size, const Chunking& chunking);
  void watch_values(const Range& place);
  template <typename FindPosition>
  void watch_chunk(const Range& place, const Chunking& chunking, const FindPosition& position) {
    if (watcher_ == nullptr || place.size == 0) return;
    const auto used = [&] {
      const bool is_packed = place.size < chunking.bytes || chunking.space == nullptr;
      return is_packed || chunking.bytes == 0 ? place.size : chunking.used_bytes(position());
    };
    watcher_->stored_values(draft_.subject, place, std::cref(used));
  }
  [[nodiscard]] std::uint64_t chunk_entry_size(const Chunking& chunking) const;
  void follow_values(const Type* type, const Range& values, std::string_view structure);
  void follow_element(const Type& type, std::uint64_t at, std::string_view structure);
  void region(const Range& place, const Stated& reached_by, bool is_revised);
  const Object* referenced(std::uint64_t at, std::string_view structure);

  // free_space.cc; `room` is the size of what it manages
  void free_space(const Address& at, bool is_of_a_heap, std::uint64_t room);

  // selections.cc
  Selection selection(Cursor& cursor, const Space* space);
  void virtual_mappings(Cursor& whole, const Object& dataset);
  void check_virtual_cycles();

  // btrees.cc
  struct OldTree;
  void symbol_table(const Header& header);
  Stated symbol_table_entry(Cursor& entry, const Range* names, Object* owner);
  void symbol_table_node(const Address& at, OldTree& tree);
  void chunk_tree(const Address& at, const Chunking& chunking);
  void btree1(const Address& at, OldTree& tree, std::optional<std::uint64_t> level, unsigned depth);
  void watch_unused_room(const Range& room, std::uint64_t key_size, std::uint64_t entry_size,
                         Leftover::Kind kind, const Chunking* chunking = nullptr,
                         const Range* names = nullptr);

  // btrees2.cc; returns the header's count of records
  using ReadRecord = std::function<void(Cursor&)>;
  struct Tree;
  static void btree2_percents(Cursor& at);
  Stated btree2(const Address& at, std::uint64_t type, std::uint64_t record_size,
                const ReadRecord& read_record);
  std::uint64_t btree2_node(const Tree& tree, const Address& at, std::uint64_t depth,
                            const Stated& records);
  void dense_storage(const Dense& dense, Header& header);
  void chunk_tree2(const Address& at, const Chunking& chunking);

  // heaps.cc
  struct HeapObject : Range {
    std::size_t structure = 0;  // in the map
    bool is_followed = false;
    bool has_fields = false;
  };
  using GlobalHeap = std::map<std::uint64_t, HeapObject>;  // by index
  Range local_heap(const Address& at);
  Stated name_in(const Range& heap, const Stated& offset);
  void find_global_heaps(const Range& within);
  GlobalHeap& global_heap(const Address& at);
  void read_global_heap(const Address& at, GlobalHeap& objects);
  void list_heap_values();
  HeapObject* heap_object(const Address& heap, const Stated& index);

  // fractal_heaps.cc
  struct HeapShape;
  const FractalHeap& fractal_heap(const Address& at);
  void huge_objects(FractalHeap& heap, const HeapShape& shape, const Address& at);
  InflatedBlock* inflate(const Address& at, std::uint64_t bytes, const Stated& stored_size);
  void direct_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                    std::uint64_t heap_offset, std::uint64_t bytes);
  void indirect_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                      std::uint64_t heap_offset, std::uint64_t rows);
  const Content* heap_id(Cursor& cursor, std::uint64_t bytes, const FractalHeap* heap,
                         Message type);
  void inflate_block(FractalHeap& heap, const HeapShape& shape, const Address& at,
                     std::uint64_t heap_offset, std::uint64_t bytes, const Stated& stored_size,
                     std::uint64_t filter_mask);
  const Content* inflated_content(const FractalHeap::Block& place, Message type);
  void take_breaches(InflatedBlock& block);
  std::optional<FractalHeap::Block> locate(Cursor& id, const FractalHeap& heap);
  [[nodiscard]] const FractalHeap* shared_heap(Message type) const;

  // arrays.cc
  // `first` is the place in the array at which a block starts.
  struct Array;
  Array array_header(Cursor& header, const Address& at, const Chunking& chunking);
  void fixed_array(const Address& at, const Chunking& chunking);
  void extensible_array(const Address& at, const Chunking& chunking);
  void array_super_block(const Array& array, const Address& at, std::uint64_t level,
                         std::uint64_t first);
  void array_data_block(const Array& array, const Address& at, std::uint64_t elements,
                        Range page_bitmap, std::uint64_t first_bit, std::uint64_t first);
  Cursor open_array_block(const Array& array, std::string_view name, const Address& at,
                          std::string_view expected);
  void array_elements(Cursor& cursor, const Array& array, std::uint64_t elements,
                      std::uint64_t first);
  void array_pages(const Cursor& block, const Address& at, const Array& array,
                   std::uint64_t elements, Range page_bitmap, std::uint64_t first_bit,
                   std::uint64_t first);

  MapDraft draft_;
  Watcher* watcher_;

  std::uint64_t offset_size_ = 8;
  std::uint64_t length_size_ = 8;
  std::uint64_t group_leaf_k_ = 4;
  std::uint64_t group_internal_k_ = 16;
  std::uint64_t chunk_index_k_ = 32;
  Stated end_of_file_;
  Address root_, extension_;
  std::pair<Address, Address> cached_root_;  // its B-tree and its heap
  std::map<std::uint64_t, std::uint64_t> cached_;

  Model model_;
  std::deque<Object*> unread_;  // A queue keeps the stack shallow however deep the file is.
  std::deque<Type> types_;
  std::deque<Space> spaces_;
  std::deque<Content> contents_;
  std::vector<std::pair<const Content*, std::uint64_t>> attributes_;  // with their subjects
  std::set<std::pair<std::uint64_t, std::string_view>> seen_;
  std::map<std::pair<const void*, Message>, const Content*> stored_;  // in fractal heaps

  std::deque<FractalHeap> fractal_heaps_;
  std::vector<std::shared_ptr<InflatedBlock>> inflated_blocks_;
  std::uint64_t inflated_bytes_ = 0;
  std::vector<std::pair<std::uint64_t, const FractalHeap*>> shared_heaps_;  // by a mask of types
  std::map<std::uint64_t, GlobalHeap> global_heaps_;
  // No id into these is checked: they are damaged, or a watcher has no memory to spend on them.
  std::set<std::uint64_t> unlisted_heaps_;
  std::uint64_t heap_objects_ = 0;
  // Of each virtual dataset, those in this file, with the names that lead to them.
  std::map<const Object*, std::vector<std::pair<const Object*, Stated>>> sources_;
  bool is_in_attributes_ = true;
  bool hides_heap_ids_ = false;  // in filtered chunks
};

}  // namespace scifuzz::hdf5::map
