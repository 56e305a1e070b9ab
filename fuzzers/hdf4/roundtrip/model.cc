#include "hdf4/roundtrip/model.h"

#include "hdf4/id.h"

namespace scifuzz::hdf4::roundtrip {
namespace {

// From the slowest in memory to the fastest.
std::array<std::size_t, 3> axes_in_memory(Kind kind, std::uint64_t interlace) {
  if (kind == Kind::table) return {1, 0, 2};
  if (interlace == MFGR_INTERLACE_LINE) return {0, 2, 1};
  return {2, 0, 1};
}

}  // namespace

Extents Access::position(Kind kind, std::uint64_t index) const {
  if (interlace == 0) return part.position(index);
  const std::array<std::size_t, 3> axes = axes_in_memory(kind, interlace);
  Extents found(axes.size());
  for (std::size_t order = axes.size(); order-- > 0; index /= part.count[axes[order]]) {
    const std::size_t axis = axes[order];
    found[axis] = part.start[axis] + index % part.count[axis] * part.stride[axis];
  }
  return found;
}

std::string Model::signature_of(const std::string& symptom) const {
  // Each of these faults has many symptoms.
  if (began_after_reopening) return "HDF4: an image is wrong after it was reopened empty";
  if (began_with_strides) return "HDF4: an image is wrong after a first write with strides";
  if (is_a_little_endian_image()) return "HDF4: a little-endian image comes back changed";
  const char* noun = kind == Kind::dataset ? "dataset" : kind == Kind::image ? "image" : "Vdata";
  const char* layout = is_chunked                       ? "chunked "
                       : grows && kind == Kind::dataset ? "growing "
                                                        : "plain ";
  return "HDF4: " + symptom + " for a " + layout + noun + (coder.empty() ? "" : " with " + coder);
}

}  // namespace scifuzz::hdf4::roundtrip
