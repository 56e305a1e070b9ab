// Undoes HDF5's common filters. The library itself does not say how many bytes come out of them.
#pragma once

#include <optional>

#include "base/bytes.h"

namespace scifuzz::hdf5 {

struct Packed {
  Bytes bytes;
  std::span<const unsigned> parameters = {};  // of the filter
  bool only_size_matters = false;             // so bits and bytes need not be put in order
};

struct Codec {
  enum Id : int {
    deflate = 1,
    shuffle,
    fletcher32,
    bzip2 = 307,
    lzf = 32000,
    blosc,
    lz4 = 32004,
    bitshuffle = 32008,
    zstd = 32015
  };
  // Empty for bytes that it did not write. A size beyond `room` asks for another try with as much.
  using Decode = std::optional<std::uint64_t> (*)(const Packed& packed,
                                                  std::span<std::uint8_t> room);
  int id;
  const char* name;
  Decode decode;
  bool has_checksum = false;
};

std::span<const Codec> all_codecs();
// Null for any other filter.
const Codec* codec_with_id(int id);

// The result lies in `room`, which grows as needed. Empty too where it would be more than `most`.
std::optional<Bytes> unpack(const Codec& codec, const Packed& packed, Buffer& room,
                            std::uint64_t most);

}  // namespace scifuzz::hdf5
