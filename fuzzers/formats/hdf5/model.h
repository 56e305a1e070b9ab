#pragma once

// What the parser learns of a file's objects, for the rules that tie one structure to another.
// Names follow the HDF5 File Format Specification.

#include <bit>
#include <bitset>
#include <map>
#include <vector>

#include "formats/map_draft.h"

namespace scifuzz::hdf5::map {

inline constexpr std::uint64_t nowhere = unlimited;
inline constexpr std::uint64_t highest_rank = 32;
inline constexpr std::string_view part_of_a_set =
    "it is one of a set of files, which its driver joins";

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

enum class Class {
  integer,
  floating,
  time,
  string,
  bitfield,
  opaque,
  compound,
  reference,
  enumeration,
  sequence,
  array,
  complex,
};

struct Address {
  std::uint64_t at = nowhere;  // in the file, with the base address added
  Stated field = {};

  explicit operator bool() const { return at != nowhere; }
};

struct Type {
  struct Member {
    std::uint64_t offset;
    const Type* type;
  };

  Class kind = Class::integer;
  std::uint64_t bits = 0;
  Stated class_field;
  Stated size;
  Stated precision;
  const Type* base = nullptr;
  std::vector<Member> members;

  bool holds_heap_ids = false;
  bool holds_references = false;
  bool is_sound = true;
  Address committed;  // where this only stands for a committed one

  [[nodiscard]] bool is_text() const {
    return kind == Class::string || (kind == Class::sequence && (bits & 15) == 1);
  }
};

struct Space {
  Stated rank;
  Stated class_field;
  bool is_null = false;
  std::vector<Stated> extents;
  std::vector<Stated> limits;  // with `unlimited` as the value for none; empty if they are fixed

  [[nodiscard]] const Stated& limit(std::size_t axis) const {
    return limits.empty() ? extents[axis] : limits[axis];
  }
  [[nodiscard]] std::uint64_t elements() const {
    std::uint64_t count = is_null ? 0 : 1;
    for (const Stated& extent : extents) count = saturating_multiply(count, extent.value);
    return count;
  }
  // The field that says most about how many elements it has.
  [[nodiscard]] const Stated& shape() const {
    return is_null ? class_field : extents.size() == 1 ? extents[0] : rank;
  }
};

struct Filter {
  enum Id : std::uint64_t { deflate = 1, shuffle, fletcher, szip, n_bit, scale_offset };
  Stated id;
  Stated count;
  std::vector<Stated> parameters;  // the first few
};

// Of a message that a heap may hold, and that objects may share.
struct Content {
  const Type* type = nullptr;    // of a datatype message or an attribute
  const Space* space = nullptr;  // likewise
  std::vector<Filter> filters;
  Stated name;               // of a link or an attribute
  std::string_view letters;  // of that name, which may not be in the file as they are
  Stated order;              // of a link
  Stated size;               // of a fill value
  Range values;              // of an attribute or a fill value
  Address target;
};

struct Storage {
  enum Index : std::uint64_t { old_tree, single, implicit, fixed, extensible, tree };
  Stated version;
  Stated kind;
  Address address;
  Stated size;   // of compact or contiguous values, or of a single chunk that is filtered
  Range values;  // compact ones

  Stated chunk_rank;
  std::vector<Stated> chunk;  // its extents, and last the element's size
  Stated flags;
  Stated index;
  std::vector<Stated> index_parameters;
  std::uint64_t filter_mask = 0;  // of a single chunk
  Stated heap_index;              // of a virtual dataset

  [[nodiscard]] std::uint64_t chunk_bytes() const {
    std::uint64_t bytes = 1;
    for (const Stated& extent : chunk) bytes = saturating_multiply(bytes, extent.value);
    return bytes;
  }
};

struct Object {
  Address address;  // the first that led to it
  std::uint64_t links_found = 0;
  Stated links_stated;
  bool is_whole = false;  // its header has been read to its end
  bool is_checksummed = false;
  std::uint64_t blank_messages = 0;  // whose frame is all zeros
  std::bitset<32> messages;

  const Type* type = nullptr;
  const Space* space = nullptr;
  const Content* pipeline = nullptr;
  std::vector<const Content*> fill_values;
  std::vector<Storage> storage;  // at most one
  Stated external_size;          // the last file's, with the value of them all
  std::vector<const Content*> attributes;
  std::map<std::string_view, std::uint64_t> hard_links;  // of a group, where the rules are checked

  [[nodiscard]] bool has(Message type_of_message) const {
    return messages[static_cast<std::size_t>(type_of_message)];
  }
  [[nodiscard]] bool is_a_group() const {
    return has(Message::symbol_table) || has(Message::link_info);
  }
};

// A file whose every object has been read, for the conventions of a format that builds on HDF5.
struct Model {
  std::map<std::uint64_t, Object> objects;  // by address
  std::uint64_t root = nowhere;
  Stated longest_name;            // of a link, an attribute or a member
  bool has_damaged_heap = false;  // a global one

  // For each list of references in an attribute, by its offset.
  std::map<std::uint64_t, Address> first_references;

  // Null where no hard links lead there.
  [[nodiscard]] const Object* at_path(std::string_view path) const;

  // The committed one that it stands for. Null where that is not to be had.
  [[nodiscard]] const Type* resolved(const Type* type) const {
    if (type == nullptr || !type->committed) return type;
    const auto found = objects.find(type->committed.at);
    const Type* own = found == objects.end() ? nullptr : found->second.type;
    return own == nullptr || own->committed ? nullptr : own;
  }
};

using Conventions = void (*)(MapDraft& draft, const Model& model);
FormatMap map_with(Bytes file, Purpose purpose, Conventions conventions);

// What an entry beyond its node's count leads to.
struct Leftover : Range {
  enum Kind { chunk, chunk_node, link, link_node } kind = chunk;
};

// Is shown what the parser passes and does not keep. A subject is an object's address in the file.
class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void progress() = 0;
  // `used_bytes` leaves out the end of a chunk that lies beyond its dataset.
  virtual void stored_values(std::uint64_t subject, const Range& place,
                             const std::function<std::uint64_t()>& used_bytes) = 0;
  virtual void chunk_in_array(std::uint64_t subject, std::uint64_t place) = 0;
  virtual void beyond_count(std::uint64_t subject, const Leftover& target) = 0;
  virtual void empty_node(std::uint64_t subject) = 0;
  virtual void finish(const MapDraft& draft, const Model& model) = 0;
};

// Checks the rules.
FormatMap map_watched(Bytes file, Watcher& watcher);

inline std::uint64_t floor_log2(std::uint64_t value) {
  return static_cast<std::uint64_t>(63 - std::countl_zero(value | 1));
}

// The bytes that the format gives a number of at most `limit`.
inline std::uint64_t bytes_for(std::uint64_t limit) { return floor_log2(limit) / 8 + 1; }

inline std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

inline std::uint64_t all_ones(std::uint64_t bytes) {
  return bytes >= 8 ? unlimited : (1ULL << (8 * bytes)) - 1;
}

}  // namespace scifuzz::hdf5::map
