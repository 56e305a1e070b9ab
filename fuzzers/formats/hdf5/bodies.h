// The bodies of some messages, taken apart so that they can be written again in another size.
// Lengths have 8 bytes here, as in nearly every file.
#pragma once

#include <optional>
#include <vector>

#include "base/bytes.h"

namespace scifuzz::hdf5::map {

// `bytes` cut or repeated to `size`; zeros where there are none.
Buffer repeated(Bytes bytes, std::uint64_t size);

// The size that a datatype message states. Zero for one that is cut short.
std::uint64_t element_size_in(Bytes datatype);

struct Dataspace {
  std::uint8_t version = 1;
  std::vector<std::uint64_t> extents;
  std::optional<std::vector<std::uint64_t>> limits;

  // Empty for one that is damaged, or holds nothing at all.
  static std::optional<Dataspace> from(Bytes body);
  [[nodiscard]] Buffer encode() const;

  // New axes have the extent 1.
  void set_rank(std::uint64_t rank);
  void set_extent(std::size_t axis, std::uint64_t extent);
};

struct Attribute {
  Buffer head;  // with the three sizes in it
  Buffer name;
  Buffer datatype;
  Buffer dataspace;
  Buffer values;

  static std::optional<Attribute> from(Bytes body);
  // The values are cut or repeated to the size that its own datatype and dataspace call for. Empty
  // where no message could hold them.
  [[nodiscard]] std::optional<Buffer> encode() const;

  // Where in the body each part begins.
  [[nodiscard]] std::uint64_t datatype_offset() const { return head.size() + padded(name); }
  [[nodiscard]] std::uint64_t dataspace_offset() const {
    return datatype_offset() + padded(datatype);
  }

 private:
  [[nodiscard]] std::uint64_t padded(const Buffer& part) const {
    return head[0] == 1 ? (part.size() + 7) / 8 * 8 : part.size();
  }
};

}  // namespace scifuzz::hdf5::map
