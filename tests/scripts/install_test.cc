#include "program.h"

namespace scifuzz::test {
namespace {

using Installed = InFolder;

TEST_F(Installed, ItWorksAfterAMoveAndNamesNothingOfTheCheckout) {
  ASSERT_EQ(run({"cmake", "--install", bin() / "..", "--prefix", "first"}).status, 0);
  fs::rename("first", "moved");
  const std::string repro = "moved/bin/repro";
  EXPECT_THAT(content_of("moved/lib/scifuzz/manifest.json"), Not(HasSubstr(checkout())));
  EXPECT_THAT(run({repro, "--version"}).output,
              testing::ContainsRegex("^scifuzz [0-9].*\nhdf5 [0-9].*\nnetcdf [0-9]"));
  EXPECT_EQ(run({repro, "test", "netcdf3-crash-NC3_inq_dim"}).status, 0);
  EXPECT_EQ(
      run({repro, "run", "--target", "thinc_fuzzer", "moved/share/scifuzz/seeds/thinc"}).status, 0);
  EXPECT_THAT(run({repro, "fuzz", "thinc", "--time", "1"}).output, HasSubstr("No findings."));

  const Ended other = run({repro, "fuzz", "thinc", "--sanitizer", "undefined"});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.errors, HasSubstr("another flavour needs a checkout"));
}

TEST_F(Installed, AuditTakesTheOptimizedToolsThatMakeNames) {
  fs::create_directories("plain/bin");
  for (const char* tool : {"hdf5_tool", "netcdf_tool", "hdf4_tool", "cfitsio_tool"}) {
    const fs::path stand_in = fs::path("plain/bin") / tool;
    write(stand_in, "#!/bin/sh\n: >\"$0.used\"\nexec '" + (bin() / tool).string() + "' \"$@\"\n");
    fs::permissions(stand_in, fs::perms::owner_all);
  }
  ASSERT_EQ(run({"env", "SCIFUZZ_PLAIN_BUILD=" + fs::absolute("plain").string(), "cmake",
                 "--install", bin() / "..", "--prefix", "here"})
                .status,
            0);
  const Ended audit = run(
      {"here/bin/repro", "audit", "--state", "state", "here/share/scifuzz/conformance/netcdf3"});
  EXPECT_THAT(audit.output, HasSubstr("44  intact"));
  EXPECT_THAT(audit.errors, Not(HasSubstr("have a sanitizer")));
  EXPECT_TRUE(fs::exists("here/lib/scifuzz/netcdf_plain_tool.used"));
}

}  // namespace
}  // namespace scifuzz::test
