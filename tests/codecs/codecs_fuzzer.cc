// Property: a codec stays within its input and its room, and gives one size whether or not it puts
// the bytes in order.
#include "hdf5/codecs/codecs.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  std::array<std::uint8_t, 4> choice{};
  const std::size_t chosen = std::min(input.size(), choice.size());
  std::copy_n(input.begin(), chosen, choice.begin());
  const hdf5::Codec& codec = hdf5::all_codecs()[choice[0] % hdf5::all_codecs().size()];
  const std::array<unsigned, 5> parameters{choice[1], 0, choice[1], choice[2], choice[3] % 4U};
  const auto size = [&](bool only_size_matters) {
    Buffer room;
    const auto plain = hdf5::unpack(
        codec,
        {input.subspan(chosen),
         std::span{parameters}.first(codec.id == hdf5::Codec::shuffle ? 1 : 5), only_size_matters},
        room, 16 * kibibyte);
    return plain ? plain->size() : unlimited;
  };
  if (size(true) != size(false)) std::abort();
  return {};
}
