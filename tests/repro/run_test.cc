// How `repro run` finds its inputs and their targets.
#include <unistd.h>

#include "program.h"

namespace scifuzz::test {
namespace {

class Inputs : public InFolder {
 protected:
  static std::string seed(const std::string& name) {
    return content_of(checkout() / "seeds" / name);
  }

  Words targets_of(const std::string& name, const std::string& content) {
    Words targets;
    for (const Json& result : repro({"run", "--json", write(name, content)}).json()) {
      targets.push_back(result["target"]);
    }
    return targets;
  }

  void expect_refusal(const Words& arguments, const std::string& cause) {
    const Ended ended = repro(arguments);
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(cause));
  }
};

TEST_F(Inputs, ContentSelectsTheTargetsAndTheNameDoesNot) {
  EXPECT_EQ(targets_of("a.H5", seed("netcdf3/cdf5_text.nc")), Words{"netcdf3"});
  EXPECT_EQ(targets_of("b.nc", seed("hdf5/user_block_new.h5")), Words{"hdf5"});
  EXPECT_EQ(targets_of("c", seed("netcdf4/groups.nc")), (Words{"hdf5", "netcdf4"}));
  EXPECT_EQ(targets_of("d", seed("grb/lagraph_full_col.grb")), Words{"grb"});
  EXPECT_EQ(targets_of("e.grb", seed("grb_blob/zstd_full.blob")), Words{"grb_blob"});
  EXPECT_EQ(targets_of("f", seed("grb_blob/zstd_full.blob").substr(0, 100)), Words{"grb_blob"});
}

TEST_F(Inputs, AnUnknownFileIsSkippedAndNeverOk) {
  write("folder/notes.h5", "text");
  expect_refusal({"run", "folder"}, "--target");
  write("folder/deeper/z", seed("hdf5/superblock_0.h5"));
  const Ended ended = repro({"run", "--json", "folder"});
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.json().at(0)["verdict"], "ok");
  EXPECT_EQ(ended.json().at(1)["verdict"], "skipped");
}

using UnwrittenHeap = InFolder;

TEST_F(UnwrittenHeap, IsACrashThatNamesTheGuiltyBlock) {
  const auto run_on = [&](const std::string& content) {
    return planted({"run", "--json", "--target", "planted", write("file", content)}).json().at(0);
  };
  setenv("PLANTED_LATER", "1", 1);
  EXPECT_EQ(run_on("return so many: 1")["verdict"], "ok");
  const Json found = run_on("return so many: 2");
  unsetenv("PLANTED_LATER");
  EXPECT_EQ(found["verdict"], "crash");
  EXPECT_THAT(found["signature"],
              testing::StartsWith("uninitialized-heap-returned in planted::allocate < "
                                  "planted::half_written"));
}

TEST_F(Inputs, AListMayComeFromAnyEditor) {
  write("größe 1.nc", seed("netcdf3/cdf1_text.nc"));
  write("b", seed("netcdf3/cdf2_text.nc"));
  const auto results =
      repro({"run", "--json", "--list", write("list", "\xef\xbb\xbfgröße 1.nc\r\n\r\n  b \r\n")})
          .json();
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0]["file"], "größe 1.nc");
  EXPECT_EQ(results[1]["file"], "b");
}

TEST_F(Inputs, BadInputNamesItsCause) {
  fs::create_directory("empty");
  expect_refusal({"run", "empty"}, "no input files");
  expect_refusal({"run"}, "no input files");
  expect_refusal({"run", "absent"}, "absent: No such file");
  expect_refusal({"run", "--list", "absent"}, "absent: No such file");
  expect_refusal({"run", "/dev/zero"}, "not a regular file");
  expect_refusal({"run", "--target", "hdf3", write("a", "x")}, "choose from hdf5");
  expect_refusal({"run", "--memory", "2560", "a"}, "unit");
}

TEST_F(Inputs, AMistakeOnTheCommandLineIsNamed) {
  expect_refusal({"run", "--timeout", "nan", "a"}, "--timeout: 'nan' is not a number of seconds");
  expect_refusal({"fuzz", "thinc", "--time", "nan"}, "--time: 'nan' is not a number of seconds");
  expect_refusal({"run", "--memory", "-1", "a"}, "--memory: '-1' is not a size");
  expect_refusal({"rnu", "a"}, "there is no verb 'rnu'; choose from fuzz, run");
  for (const std::string flag :
       {"--reader", "--target", "--list", "--bin", "--libs", "--netcdf-src"}) {
    expect_refusal({"run", flag, "", "a"}, flag + ": the value is empty");
  }
}

TEST_F(Inputs, ALinkedFolderIsReadOnceEvenInACircle) {
  write("elsewhere/a.nc", seed("netcdf3/cdf1_text.nc"));
  fs::create_directory("folder");
  fs::create_directory_symlink("../elsewhere", "folder/link");
  fs::create_directory_symlink("../folder", "elsewhere/back");
  const auto results = repro({"run", "--json", "folder"}).json();
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0]["file"], "folder/link/a.nc");
}

TEST_F(Inputs, WhatCannotBeReadInAFolderFailsTheVerbAfterTheRest) {
  write("folder/good.nc", seed("netcdf3/cdf1_text.nc"));
  write("folder/closed/hidden.nc", seed("netcdf3/cdf1_text.nc"));
  fs::permissions("folder/closed", fs::perms::none);
  for (const std::string verb : {"run", "check", "view"}) {
    Words command = repro_command({verb, "folder"});
    if (geteuid() == 0)
      command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
    const Ended ended = run(command);
    EXPECT_EQ(ended.status, 2) << verb;
    EXPECT_THAT(ended.output, HasSubstr("good.nc"));
    EXPECT_THAT(ended.output + ended.errors, testing::ContainsRegex("closed.*Permission denied"));
  }
  fs::permissions("folder/closed", fs::perms::owner_all);
}

TEST_F(Inputs, AFileAboveTheLimitIsRefused) {
  fs::resize_file(write("large", "CDF\1"), std::uintmax_t{1} << 40);
  expect_refusal({"run", "large"}, "limit of 256 MiB");
}

TEST_F(Inputs, AFileNameCannotDriveTheTerminal) {
  const Ended ended = repro({"run", write("a\033[2J\nok b", seed("netcdf3/cdf1_text.nc"))});
  EXPECT_THAT(ended.output, HasSubstr("a\\x1b[2J\\x0aok b"));
}

}  // namespace
}  // namespace scifuzz::test
