// The libraries' own programs, within a target.
#include "program.h"

namespace scifuzz::test {
namespace {

class Tools : public InFolder {
 protected:
  void SetUp() override {
    if (!fs::exists(bin() / "hdf5_tools_replay")) GTEST_SKIP() << "this flavour has no tools";
  }

  Json replay(const std::string& target, const fs::path& file) {
    return repro({"run", "--json", "--target", target, file}).json().at(0);
  }

  int commands_that_succeed(const std::string& format, const std::string& seed) {
    const auto objects = [&](const std::string& target) {
      return replay(target, checkout() / "seeds" / format / seed)["objects"]["read"].get<int>();
    };
    return objects(format + "_tools") - objects(format);
  }
};

TEST_F(Tools, EveryCommandSucceedsOnAnOrdinaryFileAndNoneRunsOnAVastOne) {
  EXPECT_EQ(commands_that_succeed("hdf5", "filter_deflate_new.h5"), 8);
  EXPECT_EQ(commands_that_succeed("netcdf3", "cdf1_time_axis.nc"), 8);
  EXPECT_EQ(commands_that_succeed("netcdf4", "classic_time_axis.nc"), 8);
  EXPECT_EQ(commands_that_succeed("hdf5", "space_terabytes.h5"), 0);
}

TEST_F(Tools, StartAfreshForEachFileAndPrintNothing) {
  for (const auto& [format, seeds] :
       {std::pair<std::string, Words>{"hdf5", {"type_compound_new.h5", "group_nested_old.h5"}},
        {"netcdf4", {"type_compound.nc", "groups.nc"}}}) {
    const fs::path folder = checkout() / "seeds" / format;
    const Ended ended = run({bin() / (format + "_tools_replay"), folder / seeds[0],
                             folder / seeds[1], folder / seeds[0]});
    EXPECT_EQ(ended.output, "ok\nok\nok\n");
    EXPECT_EQ(ended.errors, "");
  }
}

TEST_F(Tools, OnlyTheTargetWithThePluginsReadsTheirChunks) {
  for (const fs::path& seed : files_in(checkout() / "seeds/hdf5_filters")) {
    if (!seed.string().ends_with("_new.h5")) continue;
    EXPECT_GT(replay("hdf5", seed)["objects"]["failed"].get<int>() +
                  replay("hdf5", seed)["objects"]["skipped"].get<int>(),
              0)
        << seed;
  }
}

// CVE-2025-14932, which netCDF-C 4.10.1 has mended.
TEST_F(Tools, APublishedBugOfNcdumpIsFoundWithItsCommand) {
  if (Json::parse(content_of(bin() / "manifest.json"))["libs"] != "debian13") GTEST_SKIP();
  write("long.cdl", "netcdf long { variables: int t; t:units = \"days since " +
                        std::string(400, '1') + "\"; }");
  ASSERT_EQ(run({"ncgen", "-o", "long.nc", "long.cdl"}).status, 0);
  EXPECT_EQ(replay("netcdf3", "long.nc")["verdict"], "ok");
  const Json found = replay("netcdf3_tools", "long.nc");
  EXPECT_THAT(found["signature"], HasSubstr("stack-buffer-overflow in is_valid_time_unit"));
  EXPECT_EQ(found["object"], "ncdump FILE");
}

}  // namespace
}  // namespace scifuzz::test
