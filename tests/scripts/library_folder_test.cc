// A library is added by its folder alone: tests/planted/toy, which no other file of the project
// names.
#include "scripts/toy_library.h"

namespace scifuzz::test {
namespace {

using LibraryFolder = ToyLibrary;

TEST_F(LibraryFolder, GivesACampaignSignaturesAReportAndAFlagForItsSource) {
  EXPECT_THAT(toy({"--version"}).output, HasSubstr("\ntoy 1.0"));

  const fs::path finding = fuzz_until("stack-buffer-overflow", "out");
  Words replay{"run", "--json", "--target", "toy", finding / "minimized"};
  const Json result = toy(replay).json().at(0);
  EXPECT_EQ(result["signature"], "stack-buffer-overflow in toy_copy < toy_read_name < toy_open");
  EXPECT_EQ(result["group"], "crash in toy_read_name");

  ASSERT_EQ(toy({"minimize", finding}).status, 0);
  for (const char* part : {"public call  toy_open", "toy/toy.c:", "`cksum minimized`", " -ltoy"}) {
    EXPECT_THAT(content_of(finding / "report.md"), HasSubstr(part));
  }

  refuse_if("file[3] > 8");
  replay.insert(replay.end(), {"--toy-src", "toy/source"});
  const Ended ended = toy(replay);
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_EQ(ended.json().at(0)["verdict"], "rejected");
}

}  // namespace
}  // namespace scifuzz::test
