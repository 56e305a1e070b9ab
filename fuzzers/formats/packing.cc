#include "formats/packing.h"

#include <zlib.h>

#include <algorithm>
#include <memory>

namespace scifuzz {

bool is_gzipped(Bytes file) { return as_text(file).starts_with("\x1f\x8b"); }

Unpacked unpack(Bytes packed, Packing packing, std::uint64_t most,
                const std::function<void()>& on_progress) {
  constexpr std::uint64_t at_once = 16 * mebibyte;
  constexpr int gzip_bits = 16;
  z_stream stream{};
  int state = inflateInit2(&stream, packing == Packing::gzip ? MAX_WBITS + gzip_bits : -MAX_WBITS);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner{&stream, inflateEnd};
  Buffer content;
  std::size_t used = 0;
  while (state == Z_OK && used < most) {
    if (used == content.size())
      content.resize(used + std::min({most - used, used + kibibyte, at_once}));
    const auto offered = static_cast<uInt>(std::min(packed.size(), at_once));
    stream.next_in = const_cast<std::uint8_t*>(packed.data());
    stream.avail_in = offered;
    stream.next_out = &content[used];
    stream.avail_out = static_cast<uInt>(content.size() - used);
    state = inflate(&stream, Z_NO_FLUSH);
    used = content.size() - stream.avail_out;
    packed = packed.subspan(offered - stream.avail_in);
    // A gzip file may have several members.
    if (state == Z_STREAM_END && packing == Packing::gzip && is_gzipped(packed))
      state = inflateReset(&stream);
    on_progress();
  }
  content.resize(used);
  return {std::move(content), state == Z_STREAM_END};
}

}  // namespace scifuzz
