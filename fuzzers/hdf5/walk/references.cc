#include "hdf5/walk/references.h"

#include <array>
#include <vector>

#include "hdf5/walk/encodings.h"
#include "hdf5/walk/render.h"

namespace scifuzz::hdf5 {
namespace {

using Kind = MemoryType::Kind;

void query_region(const Handle& region) {
  const int rank = region ? H5Sget_simple_extent_ndims(*region) : 0;
  if (rank <= 0) return;
  std::vector<hsize_t> corners(2 * static_cast<std::size_t>(rank));
  H5Sget_select_npoints(*region);
  H5Sselect_valid(*region);
  recode_space(*region);
  H5Sget_select_bounds(*region, corners.data(), corners.data() + rank);
  const H5S_sel_type kind = H5Sget_select_type(*region);
  if (kind == H5S_SEL_HYPERSLABS && H5Sget_select_hyper_nblocks(*region) > 0) {
    H5Sget_select_hyper_blocklist(*region, 0, 1, corners.data());
  } else if (kind == H5S_SEL_POINTS && H5Sget_select_elem_npoints(*region) > 0) {
    H5Sget_select_elem_pointlist(*region, 0, 1, corners.data());
  }
}

void follow_address(hid_t location, H5R_type_t kind, const std::uint8_t* reference) {
  H5O_type_t object_type = H5O_TYPE_UNKNOWN;
  if (H5Rget_obj_type2(location, kind, reference, &object_type) < 0) return;
  const Handle object{H5Rdereference2(location, H5P_DEFAULT, kind, reference)};
  std::array<char, 64> name;
  H5Rget_name(location, kind, reference, name.data(), name.size());
  if (kind == H5R_DATASET_REGION) query_region(Handle{H5Rget_region(location, kind, reference)});
}

#if H5_VERSION_GE(1, 12, 0)
void follow_reference(const std::uint8_t* element) {
  // The library caches an open file in the reference, so it needs the original and not a copy.
  auto* reference = reinterpret_cast<H5R_ref_t*>(const_cast<std::uint8_t*>(element));
  const H5R_type_t kind = H5Rget_type(reference);
  std::array<char, 64> name;
  H5Rget_file_name(reference, name.data(), name.size());
  if (!Handle{H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT)}) return;
  H5Rget_obj_name(reference, H5P_DEFAULT, name.data(), name.size());
  if (kind == H5R_DATASET_REGION2) {
    query_region(Handle{H5Ropen_region(reference, H5P_DEFAULT, H5P_DEFAULT)});
  } else if (kind == H5R_ATTR) {
    H5Rget_attr_name(reference, name.data(), name.size());
    const Handle attribute{H5Ropen_attr(reference, H5P_DEFAULT, H5P_DEFAULT)};
  }
}
#endif

}  // namespace

std::string target_of_reference([[maybe_unused]] const std::uint8_t* element) {
  std::string path;
#if H5_VERSION_GE(1, 12, 0)
  auto* reference = reinterpret_cast<H5R_ref_t*>(const_cast<std::uint8_t*>(element));
  std::array<char, 4096> name{};
  if (H5Rget_obj_name(reference, H5P_DEFAULT, name.data(), name.size()) > 0) path = name.data();
  if (H5Rget_type(reference) == H5R_ATTR &&
      H5Rget_attr_name(reference, name.data(), name.size()) > 0) {
    (path += '@') += name.data();
  }
#endif
  return path;
}

bool for_each_reference(const MemoryType& type, const std::uint8_t* element,
                        const std::function<bool(const MemoryType&, const std::uint8_t*)>& visit) {
  if (!type.holds_references()) return true;
  if (type.parts.empty()) return visit(type, element);
  if (type.kind == Kind::compound) {
    return std::all_of(type.parts.begin(), type.parts.end(), [&](const MemoryType& member) {
      return for_each_reference(member, element + member.offset, visit);
    });
  }
  const hvl_t list = type.kind == Kind::sequence
                         ? load<hvl_t>(element)
                         : hvl_t{type.length, const_cast<std::uint8_t*>(element)};
  const MemoryType& base = type.parts[0];
  for (std::size_t index = 0; index < list.len; ++index) {
    if (!for_each_reference(base, static_cast<std::uint8_t*>(list.p) + index * base.size, visit))
      return false;
  }
  return true;
}

void follow_references(hid_t location, const MemoryType& type, const std::uint8_t* element,
                       unsigned& allowance) {
  if (allowance == 0) return;
  for_each_reference(type, element, [&](const MemoryType& own, const std::uint8_t* reference) {
    if (own.kind == Kind::object_reference) follow_address(location, H5R_OBJECT, reference);
    if (own.kind == Kind::region_reference) follow_address(location, H5R_DATASET_REGION, reference);
#if H5_VERSION_GE(1, 12, 0)
    if (own.kind == Kind::reference) follow_reference(reference);
#endif
    return --allowance != 0;
  });
}

}  // namespace scifuzz::hdf5
