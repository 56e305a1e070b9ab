#include "hdf5/walk/encodings.h"

#include "base/bytes.h"
#include "hdf5/api/compat.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t largest_encoding = 64 * kibibyte;

// `encode(buffer, size)` gives the size first, and then fills a buffer of exactly that.
template <typename Encode>
void recode(Encode encode, hid_t (*decode)(const void*)) {
  std::size_t size = 0;
  if (encode(nullptr, &size) < 0 || size == 0 || size > largest_encoding) return;
  Buffer bytes(size);
  if (encode(bytes.data(), &size) >= 0) const Handle decoded{decode(bytes.data())};
}

}  // namespace

void recode_type(hid_t type) {
  recode([&](void* bytes, std::size_t* size) { return H5Tencode(type, bytes, size); }, decode_type);
}

void recode_space(hid_t space) {
  recode([&](void* bytes, std::size_t* size) { return encode_space(space, bytes, size); },
         H5Sdecode);
}

}  // namespace scifuzz::hdf5
