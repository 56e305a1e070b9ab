// What the real targets make of the seeds, and of files from other programs.
#include "program.h"

namespace scifuzz::test {
namespace {

using Files = InFolder;

TEST_F(Files, EverySeedIsReadWhole) {
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  for (const Json& entry : manifest["targets"]) {
    const std::string target = entry["name"];
    const fs::path folder = checkout() / "seeds" / target;
    const auto results = repro({"run", "--json", "--no-mute", "--target", target, folder}).json();
    ASSERT_EQ(results.size(), files_in(folder).size());
    for (const Json& result : results) {
      const std::string name = fs::path(result["file"].get<std::string>()).stem();
      const bool names_another_file = name.find("external") != std::string::npos ||
                                      name == "layout_virtual_old" || name == "layout_virtual_new";
      ASSERT_EQ(result["verdict"], "ok") << result;
      EXPECT_GT(result["objects"]["read"], 0) << result;
      EXPECT_EQ(result["objects"]["failed"], 0) << result;
      // A matrix of 2^80 cells is neither multiplied nor made a bitmap. HDF4 has two ways to
      // values.
      EXPECT_LE(result["objects"]["skipped"], name.ends_with("_vast") ? 2
                                              : names_another_file    ? 1 + (target == "hdf4")
                                                                      : 0)
          << result;
    }
  }
}

TEST_F(Files, SamplesFromOtherProgramsAreOk) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no samples";
  const Ended ended = repro({"run", "--json", shared() / "samples/hdf5",
                             shared() / "samples/netcdf", shared() / "samples/grb"});
  EXPECT_EQ(ended.status, 0);
  for (const Json& result : ended.json()) {
    ASSERT_EQ(result["verdict"], "ok") << result;
    EXPECT_EQ(result["objects"]["failed"], 0) << result;
  }
}

TEST_F(Files, DamagedFilesGetTheirVerdicts) {
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  if (!fs::exists(shared()) || manifest["libs"] != "debian13" ||
      manifest["sanitizer"] != "address") {
    GTEST_SKIP() << "no damaged files for this flavour";
  }
  const auto replay = [&](const std::string& name, const std::string& timeout = "25") {
    return repro({"run", "--json", "--timeout", timeout, shared() / "cases/damaged" / name})
        .json()
        .at(0);
  };
  const Json from_dimension = replay("cdf_name_length_dim.nc");
  const Json from_variable = replay("cdf_name_length_var.nc");
  EXPECT_EQ(from_dimension["verdict"], "crash");
  EXPECT_NE(from_dimension["signature"], from_variable["signature"]);
  EXPECT_EQ(from_dimension["group"], from_variable["group"]);
  EXPECT_THAT(replay("cdf_dim_count.nc")["signature"], StartsWith("SEGV in "));
  EXPECT_THAT(replay("hdf5_compact_read.h5")["signature"], StartsWith("heap-buffer-overflow in "));
  EXPECT_THAT(replay("hdf5_global_heap_loop.h5", "1")["signature"],
              StartsWith("timeout in H5HG__cache_heap_deserialize <"));
}

}  // namespace
}  // namespace scifuzz::test
