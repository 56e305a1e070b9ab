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
  EXPECT_THAT(content_of(finding / "show.c"), HasSubstr("  toy_open(image1, size);\n"));

  refuse_if("file[3] > 8");
  replay.insert(replay.end(), {"--toy-src", "toy/source"});
  const Ended ended = toy(replay);
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_EQ(ended.json().at(0)["verdict"], "rejected");
}

TEST_F(LibraryFolder, AnOwnTreeBuildsOnlyWhatIsNeededAndSaysOnlyWhatMatters) {
  const Words replay{"run", "--target", "toy", failing_file(), "--toy-src", "toy/source"};
  patch("char copy[8]", "int unused; char copy[80]");
  ASSERT_EQ(toy(replay).status, 0);
  // A busy machine takes long enough for a line of progress.
  EXPECT_THAT(toy(replay).errors, testing::AnyOf("", "1 of 1 files\n"));
  const fs::path tree = fs::absolute("toy/source");
  const std::vector<fs::path> flavours = flavours_naming('"' + tree.string() + '"');
  ASSERT_EQ(flavours.size(), 1);
  EXPECT_FALSE(fs::exists(flavours[0] / "bin/toy_fuzzer"));

  patch("char copy[8]", "no such type");
  const Ended broken = toy(replay);
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.errors, HasSubstr("error: "));
  EXPECT_THAT(broken.errors,
              testing::EndsWith("your tree does not build: TOY_SRC=" + tree.string() + '\n'));
}

}  // namespace
}  // namespace scifuzz::test
