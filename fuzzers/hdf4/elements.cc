// Linked, compressed and chunked elements as plain bytes, whatever object they belong to.
#include <algorithm>

#include "hdf4/walk.h"

namespace scifuzz::hdf4 {
namespace {

constexpr uint16 kind_bits = 0xc000;
constexpr uint16 special_kind = 0x4000;
constexpr int16 external = 2;
constexpr int32 longest_read = 1024;

Visit read_element(int32 file, uint16 tag, uint16 reference, Reading& reading) {
  const Id<Hendaccess> access{Hstartread(file, tag, reference)};
  int32 length = 0;
  int16 storage = 0;
  if (!is_fine(*access) || !is_fine(Hinquire(*access, nullptr, nullptr, nullptr, &length, nullptr,
                                             nullptr, nullptr, &storage)))
    return Visit::failed;
  if (storage == external) return in_another_file();
  const int32 count = std::min(length, longest_read);
  // Going back makes a decoder start again.
  return reading.values(count, 1, [&](void* room) {
    if (Hread(*access, count, room) == FAIL || Hseek(*access, 0, DF_START) == FAIL) return FAIL;
    return Hread(*access, count, room);
  });
}

}  // namespace

void for_each_special_element(int32 file, std::uint64_t most_descriptors,
                              const std::function<bool(const SpecialElement&)>& visit) {
  uint16 tag = 0;
  uint16 reference = 0;
  int32 offset = 0;
  int32 length = 0;
  // The search goes on from a tag and a reference, so a file that repeats one could make it circle.
  for (std::uint64_t seen = 0;
       seen < most_descriptors && Hfind(file, DFTAG_WILDCARD, DFREF_WILDCARD, &tag, &reference,
                                        &offset, &length, DF_FORWARD) != FAIL;
       ++seen) {
    if ((tag & kind_bits) == special_kind &&
        !visit({tag, reference, static_cast<std::uint32_t>(offset),
                static_cast<std::uint32_t>(length)}))
      return;
  }
}

void read_elements(int32 file, Reading& reading) {
  constexpr unsigned most_descriptors = 20'000;
  for_each_special_element(file, most_descriptors, [&](const SpecialElement& element) {
    return reading.object(element.name(), [&] {
      return read_element(file, element.tag, element.reference, reading);
    });
  });
}

}  // namespace scifuzz::hdf4
