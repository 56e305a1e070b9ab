// The walkers in this process: what they render, their budgets, and what they leave behind.
#include <sanitizer/allocator_interface.h>

#include "generate/hdf5/builder.h"
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/walk/read_everything.h"
#include "hdf5/walk/render.h"
#include "netcdf/walk/read_everything.h"
#include "program.h"

namespace scifuzz::test {
namespace {

std::string seed(const std::string& name) { return content_of(checkout() / "seeds" / name); }

ssize_t open_ids() { return H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL); }

Outcome walk_hdf5(const std::string& image, const Budget& budget = fuzzing_budget) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const hdf5::Handle file = hdf5::open_image(as_bytes(image));
  hdf5::ReadEverything reader{budget};
  return file ? hdf5::walk(*file, reader) : Outcome::rejected;
}

Outcome walk_netcdf(const std::string& image, const Budget& budget = fuzzing_budget) {
  const auto file = netcdf::File::open_memory(as_bytes(image));
  netcdf::ReadEverything reader{budget};
  return file ? netcdf::walk(*file, reader) : Outcome::rejected;
}

std::string rendered(const std::string& name, const std::string& path = "d") {
  const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/type_" + name + ".h5")));
  const hdf5::Handle dataset{H5Dopen2(*file, path.c_str(), H5P_DEFAULT)};
  const auto type = hdf5::memory_type_for(*hdf5::Handle{H5Dget_type(*dataset)}).value();
  const auto space = hdf5::Space::describe(H5Dget_space(*dataset)).value();
  Budget budget;
  hdf5::Values values{type, space.elements, budget};
  EXPECT_EQ(values.read_selection(*dataset, *space.id), Visit::read);
  std::string text;
  for (std::uint64_t index = 0; index < values.count(); ++index) {
    hdf5::render(type, values.element(index), text += index == 0 ? "" : " ");
  }
  return text;
}

TEST(Render, EachClassOfType) {
  EXPECT_EQ(rendered("signed_le", "d0"), "0 1 2");
  EXPECT_EQ(rendered("integer_19_bits", "d0"), "0 1 2");
  EXPECT_EQ(rendered("float_half", "d0"), "0 1 2");
  EXPECT_EQ(rendered("float_long", "d0"), "0 1 2");
  EXPECT_EQ(rendered("string_terminated_old"), R"("ab" "a\n\"")");
  EXPECT_EQ(rendered("string_spaced_old"), R"("\303\251" "abcd")");
  EXPECT_EQ(rendered("enum_old"), "on on");
  EXPECT_EQ(rendered("bitfield_old"), "0x0101 0x0101");
  EXPECT_EQ(rendered("opaque_old"), "0x010101 0x010101");
  EXPECT_EQ(rendered("compound_old"), "{1,7.7486e-304} {1,7.7486e-304}");
  EXPECT_EQ(rendered("compound_member_dimensions"), "{4,[1,2,3]}");
  EXPECT_EQ(rendered("array_of_strings_old"), R"(["a","b"] ["c",NULL])");
  EXPECT_EQ(rendered("compound_variable_old"),
            R"({"one",[16777216,33554432,50331648]} {"none",[]})");
}

TEST(Walk, ACycleIsWalkedOnce) {
  // The file, two groups, and three links.
  EXPECT_EQ(walk_hdf5(seed("hdf5/link_cycle_old.h5")).read, 6);
}

TEST(Walk, WhatIsOverBudgetIsCountedAsSkipped) {
  const Budget few_objects{.objects = 1, .depth = 9};
  const Budget shallow{.depth = 1};
  const Budget few_bytes{.depth = 9, .bytes = 1};
  EXPECT_GT(walk_hdf5(seed("hdf5/group_symbol_table_deep.h5"), few_objects).skipped, 0);
  EXPECT_EQ(walk_hdf5(seed("hdf5/group_nested_old.h5"), shallow).skipped, 1);
  EXPECT_EQ(walk_hdf5(seed("hdf5/superblock_0.h5"), few_bytes).skipped, 1);
  for (const Budget& budget : {few_objects, shallow, few_bytes}) {
    const Outcome outcome = walk_netcdf(seed("netcdf4/groups.nc"), budget);
    EXPECT_GT(outcome.skipped, 0);
    EXPECT_EQ(outcome.failed, 0);
  }
}

using Written = InFolder;

TEST_F(Written, AVariableOfTerabytesIsOnlySampled) {
  int file = 0;
  int variable = 0;
  std::array<int, 2> dimensions{};
  ASSERT_EQ(nc_create("large.nc", NC_NETCDF4, &file), NC_NOERR);
  nc_def_dim(file, "x", 1 << 30, dimensions.data());
  nc_def_dim(file, "y", 1 << 20, &dimensions[1]);
  nc_def_var(file, "v", NC_DOUBLE, 2, dimensions.data(), &variable);
  ASSERT_EQ(nc_close(file), NC_NOERR);
  const Outcome outcome = walk_netcdf(content_of("large.nc"));
  EXPECT_EQ(outcome.read, 4);
  EXPECT_EQ(outcome.failed + outcome.skipped, 0);
}

TEST_F(Written, ALongNameForEveryElementIsNotRenderedInFull) {
  seeds::seed("names", {}, [](hid_t file) {
    const hdf5::Handle named{H5Tenum_create(H5T_NATIVE_INT8)};
    H5Tenum_insert(*named, std::string(30'000, 'n').c_str(), "");
    const hsize_t length = 131'072;
    const hdf5::Handle type{H5Tarray_create2(*named, 1, &length)};
    seeds::empty_dataset(file, "d", *type, seeds::space({}));
  });
  EXPECT_EQ(repro({"run", "--memory", "300M", "names.h5"}).status, 0);
}

TEST_F(Written, ADamagedChunkIsCountedAsFailed) {
  std::string image = seed("hdf5/filter_fletcher32_new.h5");
  image[image.size() - 8] ^= 1;
  EXPECT_EQ(walk_hdf5(image).failed, 1);
}

// Without a Session, which would close what is left open and so hide a handle without an owner.
TEST(Walk, LeavesNoIdAndNoMemory) {
  for (const fs::path& path : files_in(checkout() / "seeds/hdf5")) {
    const std::string image = content_of(path);
    // H5DSis_scale() leaves the attribute CLASS open where that is no scale's.
    if (image.find("TABLE") != std::string::npos || image.find("IMAGE") != std::string::npos)
      continue;
    walk_hdf5(image);  // Fills the library's caches.
    ASSERT_EQ(open_ids(), 0) << path;
#if __has_feature(address_sanitizer)
    const std::size_t allocated = __sanitizer_get_current_allocated_bytes();
    walk_hdf5(image);
    EXPECT_LE(__sanitizer_get_current_allocated_bytes(), allocated) << path;
#endif
  }
}

TEST(Session, ClosesWhatALibraryLeavesOpen) {
  {
    const hdf5::Session session;
    H5Fopen((checkout() / "seeds/hdf5/superblock_0.h5").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    ASSERT_EQ(open_ids(), 1);
  }
  EXPECT_EQ(open_ids(), 0);
}

}  // namespace
}  // namespace scifuzz::test
