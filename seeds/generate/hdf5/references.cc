// References and dimension scales.
#include <hdf5_hl.h>

#include <array>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

// A block, an irregular union, points, everything and nothing: each has its own encoding.
std::array<Handle, 5> regions() {
  std::array<Handle, 5> all;
  for (Handle& region : all) region = space({4, 4});
  select_block(all[0], {1, 1}, {2, 2});
  select_block(all[1], {0, 0}, {1, 3});
  const std::array<hsize_t, 4> numbers{2, 1, 2, 2};
  H5Sselect_hyperslab(*all[1], H5S_SELECT_OR, numbers.data(), nullptr, &numbers[2], nullptr);
  H5Sselect_elements(*all[2], H5S_SELECT_SET, 2, numbers.data());
  H5Sselect_none(*all[4]);
  return all;
}

void object_references(hid_t file) {
  group(file, "g");
  const Handle dataset = empty_dataset(file, "d", H5T_STD_REF_OBJ, space({2}));
  std::array<hobj_ref_t, 2> references{};
  H5Rcreate(references.data(), file, "g", H5R_OBJECT, H5I_INVALID_HID);
  H5Rcreate(&references[1], file, "d", H5R_OBJECT, H5I_INVALID_HID);  // A cycle.
  H5Dwrite(*dataset, H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, H5P_DEFAULT, references.data());
}

void region_references(hid_t file) {
  counting_dataset(file, "grid", H5T_STD_I8LE, space({4, 4}));
  std::vector<hdset_reg_ref_t> references(regions().size());
  auto reference = references.begin();
  for (const Handle& region : regions()) {
    H5Rcreate(&*reference++, file, "grid", H5R_DATASET_REGION, *region);
  }
  attribute(file, "a", H5T_STD_REF_DSETREG, space({references.size()}), references.data());
}

#if H5_VERSION_GE(1, 12, 0)
void revised_references(hid_t file) {
  number_attributes(*counting_dataset(file, "grid", H5T_STD_I8LE, space({4, 4})), 1);
  std::vector<H5R_ref_t> references(2);
  H5Rcreate_object(file, "grid", H5P_DEFAULT, references.data());
  H5Rcreate_attr(file, "grid", "a1", H5P_DEFAULT, &references[1]);
  for (const Handle& region : regions()) {
    H5Rcreate_region(file, "grid", *region, H5P_DEFAULT, &references.emplace_back());
  }
  dataset_and_attribute(file, "d", H5T_STD_REF, references.size(), references.data());
  for (H5R_ref_t& reference : references) H5Rdestroy(&reference);
}

// It holds the name of that file, which is gone.
void foreign_references(hid_t file) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_fapl_core(*access, 4096, false);
  const Handle other{H5Fcreate("other.h5", H5F_ACC_TRUNC, H5P_DEFAULT, *access)};
  H5R_ref_t reference;
  H5Rcreate_object(*other, "/", H5P_DEFAULT, &reference);
  H5Dwrite(*empty_dataset(file, "d", H5T_STD_REF, space({1})), H5T_STD_REF, H5S_ALL, H5S_ALL,
           H5P_DEFAULT, &reference);
  H5Rdestroy(&reference);
}

// The largest coordinate decides how wide each number is stored.
void distant_regions(hid_t file, hsize_t far) {
  const Handle region = space({far + 4}, {H5S_UNLIMITED});
  empty_dataset(file, "line", H5T_STD_I8LE, region, chunked({64}));
  std::array<H5R_ref_t, 3> references{};
  select_block(region, {far}, {2});
  H5Rcreate_region(file, "line", *region, H5P_DEFAULT, references.data());
  const hsize_t one = 1;
  H5Sselect_hyperslab(*region, H5S_SELECT_OR, &one, nullptr, &one, nullptr);
  H5Rcreate_region(file, "line", *region, H5P_DEFAULT, &references[1]);
  H5Sselect_elements(*region, H5S_SELECT_SET, 1, &far);
  H5Rcreate_region(file, "line", *region, H5P_DEFAULT, &references[2]);
  attribute(file, "a", H5T_STD_REF, space({references.size()}), references.data());
  for (H5R_ref_t& reference : references) H5Rdestroy(&reference);
}
#endif

void dimension_scales(hid_t file) {
  const Handle dataset = counting_dataset(file, "d", H5T_STD_I8LE, space({2, 3}));
  const Handle scale = counting_dataset(file, "x", H5T_IEEE_F32LE, space({3}));
  H5DSset_scale(*scale, "metres");
  H5DSattach_scale(*dataset, *scale, 1);
  H5DSset_label(*dataset, 1, "across");
}

}  // namespace

void write_reference_seeds() {
  seed_in_both_formats("reference_object", object_references);
  seed_in_both_formats("reference_region", region_references);
#if H5_VERSION_GE(1, 12, 0)
  seed_in_both_formats("reference_revised", revised_references);
  seed("reference_to_another_file", {Format::latest}, foreign_references);
  for (const int bits : {17, 33}) {
    seed("reference_region_" + std::to_string(bits) + "_bits", {Format::latest},
         [&](hid_t file) { distant_regions(file, hsize_t{1} << bits); });
  }
#endif
  seed_in_both_formats("dimension_scale", dimension_scales);
}

}  // namespace scifuzz::seeds
