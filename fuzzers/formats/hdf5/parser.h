#pragma once

// The inside of map_file(), shared by the files in this folder. Names follow the HDF5 File Format
// Specification.

#include <bit>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "formats/hdf5/checksums.h"
#include "formats/hdf5/map.h"
#include "formats/map_cursor.h"

namespace scifuzz::hdf5::map {

using enum FieldKind;

// An offset in the file, with the base address added.
using Address = std::uint64_t;
inline constexpr Address nowhere = unlimited;

enum class Message : std::uint64_t {
  nil,
  dataspace,
  link_info,
  datatype,
  old_fill_value,
  fill_value,
  link,
  external_files,
  layout,
  bogus,
  group_info,
  filter_pipeline,
  attribute,
  comment,
  old_modification_time,
  shared_message_table,
  continuation,
  symbol_table,
  modification_time,
  btree_k_values,
  driver_info,
  attribute_info,
  reference_count,
  file_space_info,
  cache_image,
};

enum Layout : std::uint64_t { compact, contiguous, chunked, virtual_dataset };

inline constexpr std::uint64_t highest_rank = 32;

// What the messages of a dataset, or the parts of an attribute, say of its values. They must agree.
struct Description {
  std::optional<std::vector<Stated>> extents;  // empty for a scalar
  Stated rank;
  Stated element_size;
  std::optional<Stated> stored_size;
  Stated fill_size;
  Stated chunk_rank;
  std::vector<Stated> chunk_extents;  // and last the element's size

  std::vector<Stated> message_types;

  // Notes where they do not. The stored size may include `padding`.
  void check(MapDraft& draft, std::uint64_t padding = 0) const;
};

// What one object's messages say of its chunks.
struct Chunking {
  bool is_filtered = false;
  std::vector<Stated> extents;
  std::uint64_t dimensions = 0;  // the dataset's rank, and one for the element
  std::uint64_t chunk_size = 0;
  std::optional<std::uint64_t> checksum_filter;  // its place in the pipeline, if it comes last
};
using SharedChunking = std::shared_ptr<Chunking>;

struct FractalHeap {
  Message content = Message::nil;
  std::uint64_t offset_size = 0;  // within an id
  std::uint64_t length_size = 0;
  std::map<std::uint64_t, Range> blocks;  // by their offset in the heap
};
using SharedHeap = std::shared_ptr<FractalHeap>;

inline std::uint64_t floor_log2(std::uint64_t value) {
  return static_cast<std::uint64_t>(63 - std::countl_zero(value | 1));
}

// The bytes that the format gives a number of at most `limit`.
inline std::uint64_t bytes_for(std::uint64_t limit) { return floor_log2(limit) / 8 + 1; }

class Parser {
 public:
  // With `listed_chunks`, it is for map_metadata().
  explicit Parser(
      Bytes file, ArrayChunks* listed_chunks = nullptr, std::function<void()> between_steps = [] {})
      : draft_(file), listed_chunks_(listed_chunks), between_steps_(std::move(between_steps)) {}
  FormatMap parse(std::uint64_t superblock_offset) &&;

 private:
  [[nodiscard]] bool with_values() const { return listed_chunks_ == nullptr; }

  // map.cc
  void superblock(std::uint64_t offset);
  void shared_message_table(Address at, std::uint64_t indexes);
  void shared_message_record(Cursor& record);
  void cache_image(Address at, std::uint64_t bytes);
  Address address(Cursor& cursor, std::string_view name) const;
  // What a cache image holds is read there, and not at its address.
  [[nodiscard]] Address place_of(Address at) const;
  std::uint64_t length(Cursor& cursor, std::string_view name, FieldKind kind = size) const;

  // Opens a structure, unless it has been seen. With an `expected` signature, it also reads that
  // and the version.
  Cursor open(std::string_view name, Address at, std::string_view expected = {},
              std::uint64_t max_size = unlimited);

  // Following addresses from a queue keeps the stack shallow however deep the file is.
  void later(std::function<void()> step) { queue_.push_back(std::move(step)); }

  // object_headers.cc
  struct Header {
    std::uint64_t version = 1;
    bool tracks_order = false;
    SharedChunking chunking = std::make_shared<Chunking>();
    std::deque<std::pair<Range, Range>> continuations = {};  // each with the field of its size
    Range chunk_size_field = {};                             // of the chunk that is being read
    Description description = {};
    Address place = nowhere;
  };
  void follow_object(Address at);
  void object_header(Address at);
  void messages(Cursor& chunk, std::uint64_t bytes, Header& header);

  // messages.cc
  static std::string_view message_name(Message type);
  void message(Cursor& body, Message type, Header& header);
  void file_message(Cursor& body, Message type);
  void shared_message(Cursor& body, Message type, Header& header);
  void dataspace(Cursor& body, Description& description);
  void link(Cursor& body);
  void attribute(Cursor& body);
  void dense_storage(Cursor& body, Message content);

  // datatypes.cc; returns the size of an element
  Stated datatype(Cursor& body, unsigned nesting = 0);

  // layouts.cc
  static void fill_value(Cursor& body, Description& description);
  static void filter_pipeline(Cursor& body, Chunking& chunking);
  void external_files(Cursor& body);
  void layout(Cursor& body, Header& header);
  void indexed_layout(Cursor& body, Header& header);
  void chunk(Address at, std::uint64_t bytes, std::uint64_t filter_mask, const Chunking& chunking);

  // An address, and with filters a size and a mask, in `entry_size` bytes.
  void chunk_entry(Cursor& cursor, std::uint64_t entry_size, const Chunking& chunking);

  // free_space.cc
  void free_space(Address at);

  // virtual_mappings.cc
  void virtual_mappings(Cursor& block);

  // btrees.cc
  struct Tree;
  void symbol_table(Cursor& cursor);
  void symbol_table_entry(Cursor& entry);
  void symbol_table_node(Address at);
  void btree1(Address at, const SharedChunking& chunking);
  void btree2(Address at, const SharedHeap& heap, const SharedChunking& chunking = {});
  void btree2_node(const std::shared_ptr<Tree>& tree, Address at, std::uint64_t depth,
                   Range records_field);
  void btree2_record(Cursor& record, const Tree& tree);

  // heaps.cc
  struct HeapShape;
  void local_heap(Address at);
  void global_heaps();
  void global_heap(Address at);
  SharedHeap fractal_heap(Address at, Message content);
  void direct_block(FractalHeap& heap, const HeapShape& shape, Address at, std::uint64_t bytes);
  void indirect_block(FractalHeap& heap, const HeapShape& shape, Address at, std::uint64_t rows);
  void heap_id(Cursor& cursor, std::uint64_t bytes, const FractalHeap* heap, Message type,
               Header& header);
  void stored_message(Address at, std::uint64_t bytes, Message type, Header& header);

  // arrays.cc
  // `first` is the place in the array at which a block starts.
  struct Array;
  void list_array_chunks(Address object);
  void fixed_array(Address at, const Chunking& chunking);
  void extensible_array(Address at, const Chunking& chunking);
  void array_super_block(const Array& array, Address at, std::uint64_t level, std::uint64_t first);
  void array_data_block(const Array& array, Address at, std::uint64_t elements, Range page_bitmap,
                        std::uint64_t first_bit, std::uint64_t first);
  Cursor open_array_block(std::string_view name, Address at, std::string_view expected);
  void array_elements(Cursor& cursor, const Array& array, std::uint64_t elements,
                      std::uint64_t first);
  void array_pages(const Cursor& block, const Array& array, std::uint64_t elements,
                   Range page_bitmap, std::uint64_t first_bit, std::uint64_t first);

  MapDraft draft_;
  ArrayChunks* listed_chunks_;
  std::function<void()> between_steps_;
  std::vector<std::uint64_t> array_chunks_;  // of the array that is being read
  std::uint64_t offset_size_ = 8;
  std::uint64_t length_size_ = 8;
  std::deque<std::function<void()>> queue_;
  std::set<std::pair<Address, std::string_view>> seen_;
  std::map<Address, Address> cached_;
  std::vector<std::pair<std::uint64_t, SharedHeap>> shared_heaps_;  // by a mask of message types
  std::set<std::pair<Address, std::uint64_t>> virtual_mappings_;    // global heap and index
};

}  // namespace scifuzz::hdf5::map
