// Property: a codec stays within its input and its room, and gives one size whether or not it puts
// the bytes in order.
#include "hdf5/codecs/codecs.h"

#include <array>
#include <cstdlib>

#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  if (input.size() < 4) return Outcome::rejected;
  const hdf5::Codec& codec = hdf5::all_codecs()[input[0] % hdf5::all_codecs().size()];
  const std::array<unsigned, 5> parameters{input[1], 0, input[1], input[2], input[3] % 4U};
  const auto size = [&](bool only_size_matters) {
    Buffer room;
    const auto plain = hdf5::unpack(
        codec,
        {input.subspan(4), std::span{parameters}.first(codec.id == hdf5::Codec::shuffle ? 1 : 5),
         only_size_matters},
        room, 16 * kibibyte);
    return plain ? plain->size() : unlimited;
  };
  if (size(true) != size(false)) std::abort();
  return {};
}
