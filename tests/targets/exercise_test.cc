// The steps that follow a walk. Each may fail silently on a damaged file, so here they must work.
#include "hdf5/api/file.h"
#include "hdf5/exercise/copies.h"
#include "hdf5/exercise/descriptions.h"
#include "hdf5/exercise/edits.h"
#include "hdf5/exercise/high_level.h"
#include "hdf5/exercise/listings.h"
#include "hdf5/exercise/other_reads.h"
#include "hdf5/exercise/repack.h"
#include "hdf5/exercise/rewrites.h"
#include "hdf5/exercise/tight_caches.h"
#include "hdf5/walk/read_everything.h"
#include "netcdf/exercise/copy.h"
#include "netcdf/exercise/edits.h"
#include "netcdf/exercise/two_handles.h"
#include "netcdf/walk/read_everything.h"
#include "program.h"

namespace scifuzz::test {
namespace {

std::string seed(const std::string& name) { return content_of(checkout() / "seeds" / name); }

ssize_t open_ids() { return H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL); }

TEST(Edits, ChangeOnlyACopyAndLeaveNothingOpen) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const std::string image = seed("hdf5/index_extensible_array.h5");
  const ssize_t before = open_ids();
  EXPECT_EQ(hdf5::edit_objects(as_bytes(image), {"/", "/d", "/absent"}), 1);
  EXPECT_EQ(image, seed("hdf5/index_extensible_array.h5"));
  EXPECT_EQ(open_ids(), before);
}

TEST(Edits, AppendToAFileThatCannotBeReadWhole) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  std::string image = seed("hdf5/index_fixed_array.h5");
  image.replace(image.find("FAHD"), 4, "lost");
  hdf5::ReadEverything reader{fuzzing_budget};
  ASSERT_GT(hdf5::walk(*hdf5::open_image(as_bytes(image)), reader).failed, 0);
  EXPECT_EQ(hdf5::append_objects(as_bytes(image), reader.first_paths()), 2);
}

TEST(HighLevelReaders, FindAndReadTheirSeeds) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const auto reads_of = [](const std::string& name) {
    const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/" + name + ".h5")));
    hdf5::ReadEverything reader{fuzzing_budget};
    hdf5::walk(*file, reader);
    std::size_t reads = hdf5::read_packets(*file, "/d");
    for (const std::string& path : reader.tables()) reads += hdf5::read_table(*file, path);
    for (const std::string& path : reader.images()) reads += hdf5::read_image(*file, path);
    return reads;
  };
  EXPECT_EQ(reads_of("table"), 7);
  EXPECT_EQ(reads_of("image_indexed"), 2);
  EXPECT_EQ(reads_of("image_true_colour"), 1);
  EXPECT_EQ(reads_of("packets"), 1);
}

TEST(Repack, KeepsTheValuesAndTheFilters) {
  const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/index_btree1_filtered.h5")));
  const hdf5::Handle copy = hdf5::create_file_like(*file);
  ASSERT_EQ(hdf5::repack_datasets(*file, {"/", "/d"}, *copy), 1);
  const hdf5::Handle dataset{H5Dopen2(*copy, "1", H5P_DEFAULT)};
  std::array<int, 9> values{};
  H5Dread(*dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  EXPECT_THAT(values, testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_EQ(H5Pget_nfilters(*hdf5::Handle{H5Dget_create_plist(*dataset)}), 1);
}

TEST(Repack, PassesOverWhatIsHugeOrElsewhere) {
  for (const std::string name : {"space_terabytes", "layout_external_new", "layout_virtual_new"}) {
    const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/" + name + ".h5")));
    const hdf5::Handle copy = hdf5::create_file_like(*file);
    ASSERT_GT(H5Lexists(*file, "d", H5P_DEFAULT), 0) << name;
    hdf5::repack_datasets(*file, {"/d"}, *copy);
    EXPECT_EQ(H5Lexists(*copy, "0", H5P_DEFAULT), 0) << name;
  }
}

TEST(OtherReads, SucceedOnValidFiles) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const auto reads_of = [](const std::string& name) {
    const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/" + name + ".h5")));
    return hdf5::read_in_other_ways(*file, {"/", "/d"});
  };
  // The type as text counts as one.
  EXPECT_EQ(reads_of("index_btree1"), 2 + hdf5::native_numbers().size());
  EXPECT_EQ(reads_of("type_compound_new"), 2);
  EXPECT_EQ(reads_of("type_sequence_new"), 2);
}

TEST(Rewrites, SucceedOnAValidFileAndLeaveNothingOpen) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const std::string image = seed("hdf5/index_extensible_array.h5");
  EXPECT_EQ(hdf5::rewrite_objects(as_bytes(image), {"/", "/d"}), 1);
  EXPECT_EQ(hdf5::convert_to_old_format(as_bytes(image), {"/", "/d"}), 1);
  EXPECT_EQ(hdf5::pass_on_descriptions(*hdf5::open_image(as_bytes(image)), {"/", "/d"}), 1);
  EXPECT_EQ(open_ids(), 0);
}

TEST(TightCaches, GiveAllThatTheUsualOnesGive) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  for (const std::string name : {"group_dense_deep", "free_space_paged"}) {
    const std::string image = seed("hdf5/" + name + ".h5");
    hdf5::ReadEverything reader{fuzzing_budget};
    const Outcome usual = hdf5::walk(*hdf5::open_image(as_bytes(image)), reader);
    EXPECT_EQ(hdf5::read_with_tight_caches(as_bytes(image)).read, usual.read) << name;
  }
}

TEST(Copies, InDepthTurnASoftLinkIntoItsObject) {
  const hdf5::Handle file = hdf5::open_image(as_bytes(seed("hdf5/link_soft_new.h5")));
  const hdf5::Handle copy = hdf5::create_file_like(*file);
  hdf5::copy_objects_in_depth(*file, true, *copy);
  const auto hard_links = [](hid_t start, const char* group) {
    int found = 0;
    const auto count = [](hid_t, const char*, const H5L_info_t* link, void* sum) -> herr_t {
      *static_cast<int*>(sum) += link->type == H5L_TYPE_HARD ? 1 : 0;
      return H5_ITER_CONT;
    };
    H5Literate_by_name(start, group, H5_INDEX_NAME, H5_ITER_INC, nullptr, count, &found,
                       H5P_DEFAULT);
    return found;
  };
  EXPECT_GT(hard_links(*copy, "second"), hard_links(*file, "/"));
}

using Listings = InFolder;

TEST_F(Listings, AWayThatMissesAnObjectIsSeen) {
  const std::string name = "hdf5/group_nested_new.h5";
  EXPECT_EQ(hdf5::compare_listings(*hdf5::open_image(as_bytes(seed(name)))), 4);
  EXPECT_THAT(run({bin() / "../tests/bin/hdf5_tampered", checkout() / "seeds" / name}).errors,
              HasSubstr("wrong value: HDF5: H5Lvisit and H5Literate list other objects"));
}

using NetcdfSteps = InFolder;

TEST_F(NetcdfSteps, SucceedOnValidFiles) {
  for (const std::string name : {"storage_deflate", "type_compound", "type_enum"}) {
    const auto file = netcdf::File::open_memory(as_bytes(seed("netcdf4/" + name + ".nc")));
    EXPECT_GT(netcdf::copy_file(*file), 0) << name;
  }
  const std::string path = write("records.nc", seed("netcdf4/classic_records.nc"));
  const Outcome once = netcdf::read_all(netcdf::File::open_path(path));
  for (const auto order : {netcdf::ClosedFirst::older, netcdf::ClosedFirst::newer})
    EXPECT_EQ(netcdf::read_through_two_handles(path, order).read, once.read);
  EXPECT_GT(netcdf::edit_file(path), 1);
  EXPECT_THAT(run({"ncdump", "-h", path}).output,
              testing::AllOf(HasSubstr(" added("), HasSubstr(":renamed = 1s")));
  EXPECT_GT(netcdf::edit_file(write("classic.nc", seed("netcdf3/cdf1_records.nc"))), 1);
}

}  // namespace
}  // namespace scifuzz::test
