#include "formats/packing.h"

#include <zlib.h>

#include <algorithm>
#include <memory>

namespace scifuzz {

Unpacked unpack(Bytes packed, Packing packing, std::uint64_t most,
                const std::function<void()>& on_progress) {
  constexpr std::uint64_t at_once = 16 * mebibyte;
  constexpr int gzip_bits = 16;
  z_stream stream{};
  int state = inflateInit2(&stream, packing == Packing::gzip ? MAX_WBITS + gzip_bits : -MAX_WBITS);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner{&stream, inflateEnd};
  Buffer content;
  while (state == Z_OK && content.size() < most) {
    const std::size_t size = content.size();
    const auto room = static_cast<uInt>(std::min({most - size, size + kibibyte, at_once}));
    const auto offered = static_cast<uInt>(std::min(packed.size(), at_once));
    content.resize(size + room);
    stream.next_in = const_cast<std::uint8_t*>(packed.data());
    stream.avail_in = offered;
    stream.next_out = &content[size];
    stream.avail_out = room;
    state = inflate(&stream, Z_NO_FLUSH);
    content.resize(content.size() - stream.avail_out);
    packed = packed.subspan(offered - stream.avail_in);
    // A gzip file may have several members.
    if (state == Z_STREAM_END && packing == Packing::gzip &&
        as_text(packed).starts_with("\x1f\x8b"))
      state = inflateReset(&stream);
    on_progress();
  }
  return {std::move(content), state == Z_STREAM_END};
}

}  // namespace scifuzz
