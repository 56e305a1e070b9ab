// Deflated streams, for the formats whose whole content may be in one.
#pragma once

#include <functional>

#include "base/bytes.h"

namespace scifuzz {

enum class Packing { raw, gzip };

struct Unpacked {
  Buffer content;
  bool is_whole = false;  // with its checksum, where it has one
};

bool is_gzipped(Bytes file);

// Stops once it has `most` bytes.
Unpacked unpack(
    Bytes packed, Packing packing, std::uint64_t most,
    const std::function<void()>& on_progress = [] {});

}  // namespace scifuzz
