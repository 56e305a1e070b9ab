// The targets in which the disk or the memory fails.
#include <csignal>

#include "program.h"

namespace scifuzz::test {
namespace {

// The first bytes of a plan, as docs/faults.md lists them.
std::string plan(char kind, char flags, char place) {
  return std::string{kind, flags, 0, place}.append(60, '\0');
}

using Faults = InFolder;

TEST_F(Faults, EachPropertyFailsOnALibraryThatOverlooksItAndOnNoOther) {
  const std::vector<std::array<std::string, 3>> cases{
      {"close", plan(0, 0, 1), "silent loss after a failed close"},
      {"write", plan(0, 0, 2), "silent loss after a failed write"},
      {"short write", plan(1, 0, 1), "silent loss after a short write"},
      {"its own state", plan(0, 0, 2), "another file is lost after a failed write"},
      {"read", plan(2, 1, 1), "a wrong reading after a failed read"},
      {"short read", plan(3, 1, 1), "a wrong reading after a short read"},
      {"interruption", plan(4, 1, 1), "a wrong reading after an interrupted read"},
      {"allocation", plan(5, 0, 1), "silent loss after a failed allocation"},
      {"flush", plan(7, 0, 1), "silent loss after the writer's death"}};
  const fs::path program = bin() / "../tests/bin/planted_faults";
  for (const auto& [overlooked, input, signature] : cases) {
    write("input", input);
    const Ended careful = run({program, "input"});
    EXPECT_EQ(careful.output, "ok\n") << overlooked << careful.errors;
    EXPECT_THAT(run({"env", "TAMPER=" + overlooked, program, "input"}).errors,
                HasSubstr("wrong value: " + signature));
  }
}

TEST_F(Faults, AuditCallsNoFileIntactThatHasLostWhatWasFlushed) {
  Words command{bin() / "../tests/bin/hdf5_deaths"};
  for (const fs::path& seed : files_in(checkout() / "seeds/hdf5_faults")) command.push_back(seed);
  ASSERT_THAT(run(command).output, HasSubstr("with a loss"));
  Words arguments{"audit", "--json"};
  for (const fs::path& file : files_in(".")) {
    if (file.filename().string().starts_with("lost-")) arguments.push_back(file);
  }
  const std::vector<Json> rows = repro(arguments).json();
  EXPECT_GT(rows.size(), 10);
  for (const Json& row : rows) EXPECT_NE(row["state"], "intact") << row;
}

TEST_F(Faults, ACampaignFindsTheLossOnAFullDiskAndItsProgramShowsIt) {
  const pid_t campaign =
      start(repro_command({"fuzz", "netcdf_faults", "--out", "out", "--time", "0"}));
  fs::path finding;
  EXPECT_TRUE(eventually([&] {
    finding = finding_with(
        "silent loss after a failed write in px_pgout < ncio_px_sync < ncio_sync < nc_close",
        "out");
    return !finding.empty();
  }));
  kill(campaign, SIGINT);
  finish(campaign);
  EXPECT_EQ(repro({"minimize", "--time", "1", finding}).status, 0);
  EXPECT_THAT(content_of(finding / "report.md"), HasSubstr("In nc_close, call "));
  EXPECT_THAT(content_of(finding / "report.md"), HasSubstr("No call reports an error"));
  EXPECT_THAT(content_of(finding / "show.c"), HasSubstr(".kind = failed_write"));
}

}  // namespace
}  // namespace scifuzz::test
