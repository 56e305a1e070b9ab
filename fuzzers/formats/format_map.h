#pragma once

// What our own tolerant parsers make of a file: its structures and their fields, with offsets.
// Everything listed lies within the file. Whatever no field covers is opaque.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "formats/breach.h"

namespace scifuzz {

// Each takes time or memory that the others do not need.
enum class Purpose {
  editing,     // the fields and their relations
  explaining,  // those, and the breaches of all rules but that on checksums, which edits repair
  validating,  // only the breaches, from a file of any size
};

// How to take a structure out without moving any other. Its `cleared` ranges are zeroed; or, for an
// entry of a list, what follows up to `list_end` closes the gap and the `counts` go down by one.
struct Removal {
  std::vector<Range> cleared = {};
  std::uint64_t list_end = 0;
  std::vector<Range> counts = {};
};

struct Structure : Range {
  std::string_view name;
  std::optional<Removal> removal;
  Role role = {};
};

struct Checksum {
  Range field;
  Range covered;  // If the field lies within it, the field counts as zero.
  std::uint32_t (*compute)(Bytes) = nullptr;

  [[nodiscard]] std::uint32_t of(Bytes file) const;
};

// A length or a count, and one of the texts or lists that it governs.
struct Measure {
  Range field;
  Range part;  // with its padding
  std::uint64_t unit = 1;
  std::uint64_t alignment = 1;
  bool is_text = false;
};

// An address, the length that goes with it if there is one, and where they lead.
struct Pointer {
  Range address;
  Range length;
  Range target;  // may lie beyond the file's end
};

// Bytes that only take up room in a structure, and the field that states that structure's size.
struct Filler : Range {
  Range container_size;
};

struct FormatMap {
  bool big_endian = false;
  std::vector<Structure> structures;
  std::vector<Field> fields;
  std::vector<Checksum> checksums;
  std::vector<Measure> measures;
  std::vector<Pointer> pointers;

  std::vector<Breach> breaches;
  // The first limit or unknown structure that kept a part of the file from being checked.
  std::string_view unchecked;
  // For a format that builds on another: whether the file has its marks.
  bool is_marked = false;

  // Compressed or otherwise encoded values. No rule looks into them, yet they can be damaged.
  std::vector<Range> encoded;

  std::vector<Filler> fillers;

  // Fields that only say how much room other structures keep free.
  std::vector<Range> capacities;

  // The field that states the file's size, less `end_of_file_bias`.
  std::optional<Range> end_of_file;
  std::uint64_t end_of_file_bias = 0;

  // The shorter sizes at which the file would still be a whole one, in order.
  std::vector<std::uint64_t> valid_ends;

  // Structures are found by their addresses, so inserting or deleting bytes loses all that follow.
  bool is_addressed = false;
  [[nodiscard]] bool keeps_places() const { return is_addressed || end_of_file; }

  // All that no field covers is an archive around the members, which mutations leave alone.
  bool is_an_archive = false;
  // For a format in which a Removal cannot say how. The file keeps its size.
  void (*take_out)(Buffer& file, const Structure& structure) = nullptr;

  // Addresses count from here.
  std::uint64_t base_address = 0;

  // Brings a part of another file into this one, for a format in which that takes more than a copy.
  bool (*splice)(const FormatMap& map, Buffer& file, const FormatMap& donor_map, Bytes donor,
                 Random& random) = nullptr;

  // Sets an integer field, makes what it measures grow or shrink with it, and mends all that
  // depends on that but the checksums. Returns false, having changed nothing, for a field that it
  // cannot do that for.
  bool (*resize)(const FormatMap& map, Buffer& file, const Field& field,
                 std::uint64_t value) = nullptr;

  [[nodiscard]] std::uint64_t get(Bytes file, const Range& integer) const;
  void set(Buffer& file, const Range& integer, std::uint64_t value) const;

  [[nodiscard]] bool is_right(Bytes file, const Checksum& checksum) const;
  void repair(Buffer& file, const Checksum& checksum) const;
  void repair_checksums(Buffer& file) const;

  void remove(Buffer& file, const Structure& structure) const;

  // Cuts the file to `size`, and makes it say so.
  void truncate(Buffer& file, std::uint64_t size) const;

  // Appends to the file, likewise.
  void extend(Buffer& file, Bytes more) const;

  // Takes bytes out of the middle of a file, and lowers the addresses of all that follows.
  void cut_out(Buffer& file, const Range& gap) const;

  // The bytes of `whole` with one of its fields set, and all that this measures cut to that, or
  // its last entry repeated. Empty where it measures nothing there.
  [[nodiscard]] std::optional<Buffer> resized(Bytes file, const Range& whole, const Range& field,
                                              std::uint64_t value) const;

  // Appends `content` in place of what starts at `offset`, and has each pointer to that follow.
  void relocate(Buffer& file, std::uint64_t offset, Bytes content) const;

  // The first one with this role, in `within`.
  [[nodiscard]] const Field* field_for(Role role, const Range& within = {0, unlimited}) const;

  // Null where none starts there.
  [[nodiscard]] const Field* field_at(std::uint64_t offset) const;
  [[nodiscard]] const Breach* breach_at(std::uint64_t offset) const;

  [[nodiscard]] bool is_filler(const Range& range) const;

  // What no field covers, in order.
  [[nodiscard]] std::vector<Range> opaque_ranges(std::uint64_t file_size) const;
};

class Mapper {
 public:
  using Parse = FormatMap (*)(Bytes, Purpose);
  constexpr Mapper(Parse parse = nullptr) : parse_(parse) {}

  FormatMap operator()(Bytes file, Purpose purpose = Purpose::editing) const {
    return parse_ == nullptr ? FormatMap{} : parse_(file, purpose);
  }

 private:
  Parse parse_;
};

}  // namespace scifuzz
