// A library is added by its folder alone: tests/planted/toy, which no other file of the project
// names.
#include <csignal>
#include <cstdlib>

#include "program.h"

namespace scifuzz::test {
namespace {

class LibraryFolder : public InFolder {
 protected:
  LibraryFolder() {
    fs::copy(checkout() / "tests/planted/toy", "toy", fs::copy_options::recursive);
    run({"sh", "-c",
         "cd toy/source && git init -q && git add . && "
         "git -c user.name=t -c user.email=t@example.invalid commit -qm t && git tag v1.0"});
    setenv("SCIFUZZ_CACHE", fs::absolute("cache").c_str(), 1);
  }

  // The flavours are named after this test's folder, so none would be used again.
  ~LibraryFolder() override {
    for (const fs::path& flavour : files_in(checkout() / "build/flavours")) {
      if (content_of(flavour / "bin/manifest.json").find(fs::absolute("toy")) != std::string::npos)
        fs::remove_all(flavour);
    }
  }

  static fs::path finding_in_the_name() {
    for (const fs::path& folder : files_in("out/findings")) {
      if (content_of(folder / "finding.json").find("stack-buffer-overflow") != std::string::npos)
        return folder;
    }
    return {};
  }
};

TEST_F(LibraryFolder, GivesACampaignSignaturesAReportAndAFlagForItsSource) {
  const Ended built =
      run({"env", "MORE_LIBRARIES=toy", checkout() / "scripts/build.sh", "fuzzers_toy"});
  ASSERT_EQ(built.status, 0) << built.errors;
  const std::string program = built.output.substr(0, built.output.size() - 1) + "/bin/repro";
  EXPECT_THAT(run({program, "--version"}).output, HasSubstr("\ntoy 1.0"));

  const pid_t campaign =
      start({program, "fuzz", "toy", "--jobs", "1", "--time", "0", "--out", "out"});
  EXPECT_TRUE(eventually([] { return !finding_in_the_name().empty(); }));
  kill(campaign, SIGINT);
  EXPECT_EQ(finish(campaign).status, 0);
  const fs::path finding = finding_in_the_name();
  Words replay{program, "run", "--json", "--target", "toy", finding / "minimized"};
  const Json result = run(replay).json().at(0);
  EXPECT_EQ(result["signature"], "stack-buffer-overflow in toy_copy < toy_read_name < toy_open");
  EXPECT_EQ(result["group"], "crash in toy_read_name");

  ASSERT_EQ(run({program, "minimize", finding}).status, 0);
  for (const char* part :
       {"public call  toy_open", "toy/toy.c:", "`cksum minimized`", "show.c -ltoy"}) {
    EXPECT_THAT(content_of(finding / "report.md"), HasSubstr(part));
  }

  std::string mended = content_of("toy/source/toy.c");
  write("toy/source/toy.c", mended.insert(mended.find("size < 4 ||"), "size > 12 || "));
  replay.insert(replay.end(), {"--toy-src", "toy/source"});
  const Ended ended = run(replay);
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_EQ(ended.json().at(0)["verdict"], "rejected");
}

}  // namespace

}  // namespace scifuzz::test
