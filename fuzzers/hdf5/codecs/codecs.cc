#include "hdf5/codecs/codecs.h"

#include <blosc.h>
#include <bzlib.h>
#include <lz4.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <climits>

#include "formats/hdf5/checksums.h"

namespace scifuzz::hdf5 {
namespace {

using Room = std::span<std::uint8_t>;
using Size = std::optional<std::uint64_t>;

std::uint64_t more_than(Room room) { return 2 * room.size() + 64; }

std::uint64_t take_big_endian(Bytes& rest, std::size_t bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : rest.first(bytes)) value = value << 8 | byte;
  rest = rest.subspan(bytes);
  return value;
}

// A block after its size in four bytes.
std::optional<Bytes> take_block(Bytes& rest) {
  const std::uint64_t size = rest.size() < 4 ? unlimited : take_big_endian(rest, 4);
  if (size > rest.size()) return {};
  const Bytes block = rest.first(size);
  rest = rest.subspan(size);
  return block;
}

bool fills_with_lz4(Bytes block, Room room) {
  return std::max(block.size(), room.size()) <= INT_MAX &&
         LZ4_decompress_safe(as_text(block).data(), reinterpret_cast<char*>(room.data()),
                             static_cast<int>(block.size()),
                             static_cast<int>(room.size())) == static_cast<int>(room.size());
}

Size from_deflate(const Packed& packed, Room room) {
  uLongf size = room.size();
  const int status = uncompress(room.data(), &size, packed.bytes.data(), packed.bytes.size());
  if (status == Z_BUF_ERROR && size == room.size()) return more_than(room);
  return status == Z_OK ? Size{size} : Size{};
}

Size from_shuffle(const Packed& packed, Room room) {
  const Bytes bytes = packed.bytes;
  if (packed.parameters.size() != 1 || packed.parameters[0] == 0) return {};
  if (bytes.size() > room.size() || packed.only_size_matters) return bytes.size();
  const std::size_t width = packed.parameters[0];
  const std::size_t elements = bytes.size() / width;
  for (std::size_t at = 0; at < bytes.size(); ++at)
    room[at] = bytes[at < elements * width ? at % width * elements + at / width : at];
  return bytes.size();
}

Size from_fletcher32(const Packed& packed, Room room) {
  if (packed.bytes.size() < 4) return {};
  const Bytes bytes = packed.bytes.first(packed.bytes.size() - 4);
  if (bytes.size() > room.size()) return bytes.size();
  if (fletcher32(bytes) != load<std::uint32_t>(bytes.data() + bytes.size())) return {};
  if (!packed.only_size_matters) std::copy(bytes.begin(), bytes.end(), room.begin());
  return bytes.size();
}

Size from_bzip2(const Packed& packed, Room room) {
  auto size = static_cast<unsigned>(std::min<std::size_t>(room.size(), UINT_MAX));
  const int status = BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(room.data()), &size,
                                                const_cast<char*>(as_text(packed.bytes).data()),
                                                static_cast<unsigned>(packed.bytes.size()), 0, 0);
  return status == BZ_OK ? size : status == BZ_OUTBUFF_FULL ? more_than(room) : Size{};
}

// Each step is a run of bytes as they are, or a copy of earlier ones.
Size from_lzf(const Packed& packed, Room room) {
  std::uint64_t size = 0;
  for (Bytes rest = packed.bytes; !rest.empty();) {
    const std::uint64_t control = take_big_endian(rest, 1);
    const std::uint64_t kind = control >> 5;
    if (rest.size() < (kind == 0 ? control + 1 : kind == 7 ? 2 : 1)) return {};
    const std::uint64_t length =
        kind == 0 ? control + 1 : kind + 2 + (kind == 7 ? take_big_endian(rest, 1) : 0);
    if (length > room.size() - size) return more_than(room);
    if (kind == 0) {
      std::copy_n(rest.begin(), length, &room[size]);
      rest = rest.subspan(length);
    } else {
      const std::uint64_t distance = ((control & 31) << 8) + take_big_endian(rest, 1) + 1;
      if (distance > size) return {};
      for (std::uint64_t at = size; at < size + length && !packed.only_size_matters; ++at)
        room[at] = room[at - distance];
    }
    size += length;
  }
  return size;
}

Size from_blosc(const Packed& packed, Room room) {
  if (packed.bytes.size() < BLOSC_MIN_HEADER_LENGTH) return {};
  // Bytes may follow those that its header counts.
  const std::size_t used = load<std::uint32_t>(&packed.bytes[12]);
  std::size_t size = 0;
  if (used > packed.bytes.size() || blosc_cbuffer_validate(packed.bytes.data(), used, &size) < 0)
    return {};
  if (size > room.size()) return size;
  const int written = blosc_decompress_ctx(packed.bytes.data(), room.data(), size, 1);
  return written < 0 ? Size{} : Size{written};
}

// The whole size and that of a block, and then the blocks. One that would not shrink is as it was.
Size from_lz4(const Packed& packed, Room room) {
  Bytes rest = packed.bytes;
  if (rest.size() < 12) return {};
  const std::uint64_t size = take_big_endian(rest, 8);
  const std::uint64_t step = take_big_endian(rest, 4);
  if (step == 0) return {};
  for (std::uint64_t at = 0; size <= room.size() && at < size; at += step) {
    const Room part = room.subspan(at, std::min(step, size - at));
    const std::optional<Bytes> block = take_block(rest);
    if (block && block->size() == part.size()) {
      std::copy(block->begin(), block->end(), part.begin());
    } else if (!block || !fills_with_lz4(*block, part)) {
      return {};
    }
  }
  return size;
}

Size from_zstd(const Packed& packed, Room room) {
  const std::size_t size =
      ZSTD_decompress(room.data(), room.size(), packed.bytes.data(), packed.bytes.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return more_than(room);
  return ZSTD_isError(size) != 0 ? Size{} : Size{size};
}

// It has a row for each bit of an element, with that bit of all the elements.
void transpose_bits(Room block, std::uint64_t width) {
  const Buffer rows(block.begin(), block.end());
  const std::uint64_t elements = block.size() / width;
  std::fill(block.begin(), block.end(), 0);
  for (std::uint64_t bit = 0; bit < 8 * width; ++bit) {
    for (std::uint64_t element = 0; element < elements; ++element) {
      const int value = rows[(bit * elements + element) / 8] >> (element % 8) & 1;
      block[element * width + bit / 8] |= static_cast<std::uint8_t>(value << (bit % 8));
    }
  }
}

// Blocks of a multiple of 8 elements, and then the other elements as they are.
Size from_bitshuffle(const Packed& packed, Room room) {
  enum Compressor : unsigned { none, lz4 = 2, zstd };
  const auto parameter = [&](std::size_t index) {
    return index < packed.parameters.size() ? packed.parameters[index] : 0;
  };
  const std::uint64_t width = parameter(2);
  const unsigned compressor = parameter(4);
  Bytes rest = packed.bytes;
  if (width == 0 || (compressor != none && rest.size() < 12)) return {};
  const std::uint64_t size = compressor == none ? rest.size() : take_big_endian(rest, 8);
  std::uint64_t elements = compressor == none ? parameter(3) : take_big_endian(rest, 4) / width;
  if (elements == 0) elements = std::max<std::uint64_t>(8 * kibibyte / width / 8 * 8, 128);
  if (elements % 8 != 0 || size % width != 0) return {};
  if (size > room.size()) return size;
  const std::uint64_t shuffled = size / width / 8 * 8 * width;
  for (std::uint64_t at = 0; at < shuffled;) {
    const Room part = room.subspan(at, std::min(elements * width, shuffled - at));
    if (compressor == none) {
      std::copy_n(rest.begin(), part.size(), part.begin());
      rest = rest.subspan(part.size());
    } else if (const std::optional<Bytes> block = take_block(rest);
               !block || !(compressor == lz4 ? fills_with_lz4(*block, part)
                                             : from_zstd({*block}, part) == part.size())) {
      return {};
    }
    if (!packed.only_size_matters) transpose_bits(part, width);
    at += part.size();
  }
  if (rest.size() < size - shuffled) return {};
  std::copy_n(rest.begin(), size - shuffled, room.subspan(shuffled).begin());
  return size;
}

constexpr Codec codecs[]{
    {Codec::deflate, "deflate", from_deflate, true},
    {Codec::shuffle, "shuffle", from_shuffle},
    {Codec::fletcher32, "Fletcher-32", from_fletcher32, true},
    {Codec::bzip2, "bzip2", from_bzip2, true},
    {Codec::lzf, "lzf", from_lzf},
    {Codec::blosc, "blosc", from_blosc},
    {Codec::lz4, "lz4", from_lz4},
    {Codec::bitshuffle, "bitshuffle", from_bitshuffle},
    {Codec::zstd, "zstd", from_zstd},
};

}  // namespace

std::span<const Codec> all_codecs() { return codecs; }

const Codec* codec_with_id(int id) {
  const Codec* found = std::find_if(std::begin(codecs), std::end(codecs),
                                    [&](const Codec& codec) { return codec.id == id; });
  return found == std::end(codecs) ? nullptr : found;
}

std::optional<Bytes> unpack(const Codec& codec, const Packed& packed, Buffer& room,
                            std::uint64_t most) {
  for (std::uint64_t wanted = packed.bytes.size() + 1;;) {
    room.resize(std::max<std::uint64_t>(room.size(), std::min(wanted, most)));
    const Room usable = Room{room}.first(std::min<std::uint64_t>(room.size(), most));
    const Size size = codec.decode(packed, usable);
    if (size && *size <= usable.size()) return usable.first(*size);
    if (!size || usable.size() == most) return {};
    wanted = *size;
  }
}

}  // namespace scifuzz::hdf5
