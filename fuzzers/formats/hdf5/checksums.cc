#include "formats/hdf5/checksums.h"

#include <algorithm>
#include <array>
#include <bit>

namespace scifuzz::hdf5 {
namespace {

using State = std::array<std::uint32_t, 3>;
constexpr std::size_t block_size = sizeof(State);

void absorb(State& state, Bytes block) {
  for (std::size_t byte = 0; byte < block.size(); ++byte) {
    state[byte / 4] += std::uint32_t{block[byte]} << (8 * (byte % 4));
  }
}

void mix(State& state) {
  std::size_t turn = 0;
  for (const int rotation : {4, 6, 8, 16, 19, 4}) {
    std::uint32_t& changed = state[turn % 3];
    std::uint32_t& previous = state[(turn + 2) % 3];
    changed = (changed - previous) ^ std::rotl(previous, rotation);
    previous += state[++turn % 3];
  }
}

void finish(State& state) {
  std::size_t turn = 2;
  for (const int rotation : {14, 11, 25, 16, 4, 14, 24}) {
    const std::uint32_t previous = state[(turn + 2) % 3];
    std::uint32_t& changed = state[turn++ % 3];
    changed = (changed ^ previous) - std::rotl(previous, rotation);
  }
}

}  // namespace

std::uint32_t lookup3(Bytes bytes) {
  State state;
  state.fill(0xdeadbeef + static_cast<std::uint32_t>(bytes.size()));
  for (; bytes.size() > block_size; bytes = bytes.subspan(block_size)) {
    absorb(state, bytes.first(block_size));
    mix(state);
  }
  if (!bytes.empty()) {
    absorb(state, bytes);
    finish(state);
  }
  return state[2];
}

std::uint32_t fletcher32(Bytes bytes) {
  // Carries wrap around, so a sum is zero only when all the bytes are.
  const auto wrapped = [](std::uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 0xffff + 1; };
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  for (std::size_t at = 0; at < bytes.size(); low = wrapped(low), high = wrapped(high)) {
    for (const std::size_t end = std::min(at + mebibyte, bytes.size()); at < end; at += 2) {
      low += std::uint32_t{bytes[at]} << 8 | (at + 1 < end ? bytes[at + 1] : 0U);
      high += low;
    }
  }
  return static_cast<std::uint32_t>(high << 16 | low);
}

}  // namespace scifuzz::hdf5
