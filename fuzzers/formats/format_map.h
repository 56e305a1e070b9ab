#pragma once

// What our own tolerant parsers make of a file: its structures and their fields, with offsets.
// Everything listed lies within the file. Whatever no field covers is opaque.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/random.h"

namespace scifuzz {

enum class FieldKind {
  signature,
  version,
  flags,
  code,  // a type, class or tag
  rank,
  count,
  size,
  address,  // of another structure in the file
  number,
  checksum,
  reserved,
  text,
  data,
};

struct Range {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  [[nodiscard]] std::uint64_t end() const { return offset + size; }
};

struct Field : Range {
  std::string_view name;
  FieldKind kind = FieldKind::data;
  std::size_t structure = 0;

  [[nodiscard]] bool is_integer() const {
    return kind != FieldKind::signature && kind < FieldKind::reserved && size <= 8;
  }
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
};

struct Checksum {
  Range field;
  Range covered;  // If the field lies within it, the field counts as zero.
  std::uint32_t (*compute)(Bytes) = nullptr;
};

// An integer field whose value the format does not allow there, and those that it does. Where
// fields contradict each other, each has one.
struct Breach {
  Range field;
  std::uint64_t least = 0;
  std::uint64_t most = 0;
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
  std::vector<Breach> breaches;

  std::vector<Filler> fillers;

  // Fields that only say how much room other structures keep free.
  std::vector<Range> capacities;

  // For each structure that runs out of room, its last size or count.
  std::vector<Range> overruns;

  // Structures that should start with a signature and do not, or that the file's end cuts off.
  std::vector<Structure> lost;

  // The field that states the file's size, less `end_of_file_bias`.
  std::optional<Range> end_of_file;
  std::uint64_t end_of_file_bias = 0;

  // The shorter sizes at which the file would still be a whole one, in order.
  std::vector<std::uint64_t> valid_ends;

  // Structures are found by their addresses, so inserting or deleting bytes loses all that follow.
  bool is_addressed = false;
  [[nodiscard]] bool keeps_places() const { return is_addressed || end_of_file; }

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
  // The limits that are documented for such a field, and their neighbours. Empty for any other.
  std::vector<std::uint64_t> (*sizes_to_try)(const FormatMap& map, const Field& field) = nullptr;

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

  // Null where none starts there.
  [[nodiscard]] const Field* field_at(std::uint64_t offset) const;
  [[nodiscard]] const Breach* breach_at(std::uint64_t offset) const;

  // What no field covers, in order.
  [[nodiscard]] std::vector<Range> opaque_ranges(std::uint64_t file_size) const;
};

// Each number that is not zero, and the ones before and after it.
std::vector<std::uint64_t> with_neighbours(std::span<const std::uint16_t> limits);

using Mapper = FormatMap (*)(Bytes);

}  // namespace scifuzz
