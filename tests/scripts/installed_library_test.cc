// Campaigns, valgrind and the disclosure rule on a shared library that has no instrumentation.
#include <csignal>

#include "scripts/toy_library.h"

namespace scifuzz::test {
namespace {

using testing::ContainsRegex;

class InstalledLibrary : public ToyLibrary {
 protected:
  InstalledLibrary() {
    write(prefix_ + "/include/toy.h", content_of("toy/source/toy.h"));
    fs::create_directory(prefix_ + "/lib");
    EXPECT_EQ(run({"clang", "-shared", "-fPIC", "-O1", "-gdwarf-4", "-Wl,--build-id=0xabcdef12",
                   "toy/installed.c", "-o", library_})
                  .status,
              0);
  }

  Ended on_prefix(const std::string& verb, const Words& more) {
    Words arguments{verb, "--libs", prefix_};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return toy(arguments);
  }

  Json replay(const std::string& content, const std::string& sanitizer = "address") {
    const Ended ended = on_prefix(
        "run", {"--json", "--target", "toy", "--sanitizer", sanitizer, write("file", content)});
    EXPECT_LT(ended.status, 2) << ended.errors;
    return ended.json().at(0);
  }

  // Not without the C library's debug symbols, which only root can install.
  bool valgrind_starts() { return run({"valgrind", "-q", "true"}).status == 0; }

  static std::vector<std::pair<fs::path, Json>> findings() {
    std::vector<std::pair<fs::path, Json>> found;
    for (const fs::path& folder : files_in("out/findings")) {
      if (!folder.filename().string().starts_with('.'))
        found.emplace_back(folder, Json::parse(content_of(folder / "finding.json")));
    }
    return found;
  }

  const std::string prefix_ = fs::absolute("my prefix");
  const std::string library_ = prefix_ + "/lib/libtoy.so";
  const std::string small_letter_ = "ToY\1a";
  const std::string high_byte_ = "TO\xff\1a";
};

TEST_F(InstalledLibrary, ACampaignFindsItsOwnBugsAndTellsThemApartWithoutNames) {
  run({"objcopy", "--only-keep-debug", library_, "toy.debug"});
  run({"strip", library_});
  const std::string first = replay(small_letter_)["group"];
  const std::string second = replay(high_byte_)["group"];
  EXPECT_THAT(first, StartsWith("crash in unnamed_"));
  EXPECT_NE(first, second);

  const pid_t campaign = start(toy_command({"fuzz", "toy", "--libs", prefix_ + ",debian13",
                                            "--time", "0", "--jobs", "2", "--out", "out"}));
  EXPECT_TRUE(eventually(
      [] { return findings().size() >= 2 && !files_in("out/unconfirmed/toy").empty(); }));
  kill(campaign, SIGINT);
  const Ended ended = finish(campaign);
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("toy (installed)"));
  EXPECT_THAT(ended.output, ContainsRegex("my prefix +debian13 +signature"));
  EXPECT_THAT(ended.output, ContainsRegex("crash +rejected +SEGV in unnamed_"));
  // The explorer's overflow is no finding of the prefix.
  EXPECT_THAT(ended.output, HasSubstr("2 repeatable crash groups"));
  EXPECT_THAT(ended.output, HasSubstr("--sanitizer valgrind"));
  for (const auto& [folder, finding] : findings()) EXPECT_EQ(finding["libs"], prefix_);

  // Version 1.0 is as new as the newest set's.
  const fs::path finding = findings().at(0).first;
  const Ended refused = toy({"add", finding, "--libs", "debian13", "--cases", "cases"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors,
              HasSubstr(valgrind_starts() ? "the current release in " + prefix_ : "valgrind"));
  EXPECT_EQ(toy({"add", finding, "--private", "cases"}).status, 0);
  EXPECT_THAT(on_prefix("test", {"--cases", "cases"}).output, StartsWith("still-failing"));

  write(prefix_ + "/lib/debug/.build-id/ab/cdef12.debug", content_of("toy.debug"));
  EXPECT_EQ(replay(small_letter_)["signature"], "SEGV in read_small_letter < toy_open");
}

TEST_F(InstalledLibrary, ValgrindFindsWhatNothingElseShows) {
  if (!valgrind_starts()) GTEST_SKIP() << "valgrind does not start on this machine";
  const std::string long_name = "TOY\x10" + std::string(40, 'n');
  const std::string overflow = "heap-buffer-overflow in read_past_the_name < toy_open";
  EXPECT_EQ(replay(long_name)["verdict"], "ok");
  EXPECT_EQ(replay(long_name, "valgrind")["signature"], overflow);
  EXPECT_EQ(replay("T?Y\1a", "valgrind")["signature"],
            "use-of-uninitialized-value in read_unwritten < toy_open");
  EXPECT_EQ(replay(small_letter_, "valgrind")["signature"], replay(small_letter_)["signature"]);
  EXPECT_EQ(replay(content_of("toy/seeds/name"), "valgrind")["verdict"], "ok");

  ASSERT_EQ(on_prefix("fuzz", {"toy", "--time", "0.001", "--out", "out"}).status, 0);
  fs::remove_all("out/findings");
  fs::remove_all("out/unconfirmed");
  write("out/unconfirmed/toy/crash-1", long_name);
  const Ended triaged = toy({"triage", "out", "--sanitizer", "valgrind"});
  ASSERT_EQ(triaged.status, 0) << triaged.errors;
  const auto [folder, finding] = findings().at(0);
  EXPECT_EQ(finding["signature"], overflow);
  EXPECT_LT(content_of(folder / "minimized").size(), long_name.size());
  EXPECT_THAT(content_of(folder / "report.md"), HasSubstr("valgrind --leak-check=full ./show"));

  ASSERT_EQ(toy({"add", folder, "--private", "cases"}).status, 0);
  const Words test{"--sanitizer", "valgrind", "--cases", "cases"};
  EXPECT_THAT(on_prefix("test", test).output, StartsWith("still-failing"));
  // As if the library had been mended.
  write("cases/toy-crash-read_past_the_name/input", content_of("toy/seeds/name"));
  Json stored = Json::parse(content_of("cases/toy-crash-read_past_the_name/case.json"));
  stored.erase("input_hash");
  write("cases/toy-crash-read_past_the_name/case.json", stored.dump());
  const Ended unseen = on_prefix("test", test);
  EXPECT_THAT(unseen.output, HasSubstr("valgrind cannot show that it is gone"));
  EXPECT_EQ(unseen.status, 2);
}

}  // namespace
}  // namespace scifuzz::test
