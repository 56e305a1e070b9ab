// What a maintainer does on a tree of their own: verify, export, bisect, and the baseline gate.
#include <csignal>

#include "scripts/toy_library.h"

namespace scifuzz::test {
namespace {

class Fixing : public ToyLibrary {
 protected:
  Ended on_my_tree(Words arguments) {
    arguments.insert(arguments.end(), {"--toy-src", "toy/source"});
    return toy(arguments);
  }

  Json verify(int status) {
    const Ended ended =
        on_my_tree({"verify", failing_file(), "--target", "toy", "--json", "--time", "3"});
    EXPECT_EQ(ended.status, status) << ended.errors;
    return ended.json().at(0);
  }

  Json export_test() {
    const Ended ended =
        on_my_tree({"export", failing_file(), "--target", "toy", "-o", "pull request", "--json"});
    EXPECT_EQ(ended.status, 0) << ended.errors;
    EXPECT_THAT(ended.errors, HasSubstr("do not publish"));
    return ended.json().at(0);
  }

  Ended bisect(const std::string& from, const std::string& to) {
    return on_my_tree(
        {"bisect", failing_file(), "--target", "toy", "--from", from, "--to", to, "--json"});
  }

  Ended gate() {
    return once_it_has_fuzzed(toy_command({"fuzz", "toy", "--out", "after", "--fail-on-new",
                                           "--baseline", "before", "--toy-src", "toy/source"}));
  }
};

TEST_F(Fixing, OnlyAWholeFixIsVerifiedAndItsTestPassesOnlyAfterIt) {
  EXPECT_EQ(verify(1)["state"], "still-failing");
  EXPECT_EQ(export_test()["trials"]["your tree"], "fails");

  refuse_if("file[3] == 16");
  const Json half = verify(1);
  EXPECT_EQ(half["state"], "incomplete");
  EXPECT_THAT(on_my_tree({"run", "--target", "toy", half["evidence"]}).output,
              HasSubstr("toy_read_name"));

  refuse_if("file[3] > 2");
  const Json strict = verify(1);
  EXPECT_EQ(strict["state"], "breaks-valid-files");
  EXPECT_THAT(strict["evidence"], testing::EndsWith("seeds/name"));

  refuse_if("file[3] > 8");
  EXPECT_EQ(verify(0)["state"], "fixed");
  const Json exported = export_test();
  EXPECT_EQ(exported["trials"], (Json{{"debian13", "fails"}, {"your tree", "passes"}}));
  EXPECT_EQ(content_of(exported["data"]), content_of(failing_file()));
  EXPECT_THAT(content_of(exported["registration"]), HasSubstr("add_test("));

  EXPECT_THAT(toy({"verify", failing_file(), "--target", "toy"}).errors, HasSubstr("--toy-src"));
}

TEST_F(Fixing, ACampaignIsReplayedFirstAndEachFixHasItsCommit) {
  const std::string entry = "  return toy_read_name(";
  const std::string second_bug = "  if (file[3] == 1) *(volatile int*)0 = 1;\n";
  patch(entry, second_bug + entry);
  const std::string start = commit("Crash on short names");
  const Words flags{"--toy-src",    "toy/source", "--corpus",
                    failing_file(), "--corpus",   write("new", "TOY\1n")};
  const fs::path overflow = fuzz_until("stack-buffer-overflow", "out", flags);
  fs::path null = finding_with("SEGV in toy_open", "out");
  if (null.empty()) null = fuzz_until("SEGV in toy_open", "out", flags);
  EXPECT_EQ(Json::parse(content_of(null / "finding.json"))["source_commits"]["toy"], start);
  const auto rows = [&](int status) {
    const Ended ended = on_my_tree({"verify", "out", "--since", start, "--json", "--time", "0"});
    EXPECT_EQ(ended.status, status) << ended.errors;
    std::map<fs::path, Json> by_folder;
    for (const Json& row : ended.json()) by_folder[row["file"].get<std::string>()] = row;
    return by_folder;
  };

  patch(entry, second_bug + "  if (file[3] > 8) return -1;\n" + entry);
  const std::string first_fix = commit("Refuse long names");
  commit("Tidy up");
  auto now = rows(1);
  EXPECT_EQ(now.at(null)["replay"], "still-failing");
  EXPECT_EQ(now.at(null)["fixed_by"], nullptr);
  EXPECT_EQ(now.at(overflow)["fixed_by"], first_fix);

  refuse_if("file[3] > 8");
  now = rows(0);
  EXPECT_EQ(now.at(null)["state"], "fixed");
  EXPECT_EQ(now.at(null)["fixed_by"], nullptr);  // It is not committed.
  EXPECT_EQ(now.at(overflow)["fixed_by"], first_fix);

  patch(entry, "  if (file[3] > 8) __builtin_trap();\n" + entry);
  EXPECT_THAT(on_my_tree({"verify", "out", "--time", "0"}).output,
              testing::ContainsRegex("1 failing-otherwise.*incomplete"));
  EXPECT_THAT(on_my_tree({"verify", "out", "--since", "nothing"}).errors, HasSubstr("no commit"));
}

TEST_F(Fixing, WhatWasNeverSeenIsNotFixed) {
  const fs::path finding = fuzz_until("stack-buffer-overflow", "out");
  refuse_if("file[3] > 8");
  // As if it had been flaky.
  for (const char* input : {"original", "minimized"}) write(finding / input, "TOY\1n");
  const Ended flaky = on_my_tree({"verify", finding});
  EXPECT_EQ(flaky.status, 2);
  EXPECT_THAT(flaky.errors, HasSubstr("does not repeat"));
}

TEST_F(Fixing, ALeakThatTheWayOutAlwaysHadIsNotThePatchs) {
  const std::string leaky =
      "  for (int i = 0; i < 9; ++i) { void* volatile lost = __builtin_malloc(9); }\n";
  const std::string refusal = "if (size < 4 || memcmp(file, \"TOY\", 3) != 0 || file[3] > size - 4";
  patch(refusal + ") return -1;", refusal + ") {\n" + leaky + "return -1; }");
  const std::string released = content_of("toy/source/toy.c");
  const fs::path finding = fuzz_until("stack-buffer-overflow", "out", {"--toy-src", "toy/source"});
  write("toy/source/toy.c",
        std::string(released).replace(released.find("size - 4"), 8, "size - 4 || file[3] > 8"));
  const Ended ended = on_my_tree({"verify", finding, "--time", "0"});
  EXPECT_THAT(ended.output, StartsWith("fixed")) << ended.errors;
}

TEST_F(Fixing, AFolderKeepsToItsTreesAndTheNextCommandNamesThem) {
  refuse_if("file[3] > 8");
  const Words fuzz{"fuzz", "toy", "--time", "0.001"};
  EXPECT_THAT(on_my_tree(fuzz).output, HasSubstr("--out campaign --toy-src toy/source --time 0"));
  const Ended other = toy(fuzz);
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.errors, HasSubstr("was made with --toy-src"));
  EXPECT_EQ(toy({"fuzz", "toy", "--time", "0.001", "--force"}).status, 0);
  EXPECT_THAT(on_my_tree(fuzz).errors, HasSubstr("was made with no source tree"));
}

TEST_F(Fixing, BisectSkipsWhatDoesNotBuildOrCrashesElsewhere) {
  commit("Tidy up");
  patch("return copy[0];", "return copy[0]");
  commit("Break the build");
  patch("  return toy_read_name(", "  *(volatile int*)0 = 1;\n  return toy_read_name(");
  commit("Crash sooner");
  patch("planted bug", "same bug");
  commit("Undo both");
  refuse_if("file[3] > 8");
  const std::string fix = commit("Refuse long names");
  commit("Release 1.1");
  patch("planted bug", "old bug");
  const std::string relapse = commit("Drop the check");
  write("toy/source/toy.c", "work that is not committed");

  const Ended fixed = bisect("v1.0", "HEAD~1");
  ASSERT_EQ(fixed.status, 0) << fixed.errors;
  EXPECT_EQ(fixed.json().at(0)["commit"], fix);
  EXPECT_EQ(fixed.json().at(0)["subject"], "Refuse long names");
  EXPECT_EQ(fixed.json().at(0)["change"], "fixed");
  EXPECT_THAT(fixed.errors, HasSubstr("Crash sooner: skipped, since it fails in another way"));
  EXPECT_THAT(fixed.errors, HasSubstr("Break the build: skipped, since it does not build"));

  const Json introduced = bisect(fix, "HEAD").json().at(0);
  EXPECT_EQ(introduced["commit"], relapse);
  EXPECT_EQ(introduced["change"], "introduced");
  EXPECT_THAT(bisect("v1.0", "HEAD").errors, HasSubstr("both ends have the fault"));

  EXPECT_EQ(content_of("toy/source/toy.c"), "work that is not committed");
  EXPECT_EQ(run({"git", "-C", "toy/source", "rev-parse", "HEAD"}).output, relapse + '\n');
}

TEST_F(Fixing, TheBaselineExcusesOldBugsOnlyAndAPrivateCaseKeepsTheNewOne) {
  // The baseline is too short to meet the old bug, so its libraries must be asked.
  ASSERT_EQ(on_my_tree({"fuzz", "toy", "--time", "0.001", "--out", "before"}).status, 0);
  fs::remove_all("before/findings");
  fuzz_until("toy_read_name", "after", {"--toy-src", "toy/source", "--corpus", failing_file()});
  EXPECT_EQ(gate().status, 0);

  patch("  return toy_read_name(",
        "  if (file[3] == 1) *(volatile int*)0 = 1;\n  return toy_read_name(");
  const fs::path finding = fuzz_until(
      "SEGV in toy_open", "after", {"--toy-src", "toy/source", "--corpus", write("new", "TOY\1n")});
  const Ended failed = gate();
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.errors,
              HasSubstr("the baseline does not have " + finding.filename().string()));
  EXPECT_THAT(failed.errors, Not(HasSubstr("overflow")));

  const Ended added = toy({"add", finding, "--private", "my cases"});
  ASSERT_EQ(added.status, 0) << added.errors;
  EXPECT_THAT(on_my_tree({"test", "--cases", "my cases"}).output, StartsWith("still-failing"));
  refuse_if("file[3] > 8");
  EXPECT_THAT(on_my_tree({"test", "--cases", "my cases"}).output, StartsWith("fixed"));
  EXPECT_THAT(toy({"add", finding, "--private", checkout() / "repro/cases"}).errors,
              HasSubstr("within the project"));
}

TEST_F(Fixing, TheBaselineDoesNotExcuseANewBugThatHasAnOldSignature) {
  const Words flags{"--toy-src", "toy/source", "--corpus", failing_file()};
  fuzz_until("toy_read_name", "before", flags);
  const fs::path finding = fuzz_until("stack-buffer-overflow", "after", flags);
  patch("  return copy[0];", "  if (length == 1) toy_copy(copy, name, 9);\n  return copy[0];");
  const pid_t campaign =
      start(toy_command({"fuzz", "toy", "--time", "0", "--out", "after", "--toy-src", "toy/source",
                         "--corpus", write("new", "TOY\1" + std::string(40, 'n'))}));
  EXPECT_TRUE(eventually([&] { return !files_in(finding / "others").empty(); }));
  kill(campaign, SIGINT);
  finish(campaign);
  const Ended failed = gate();
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.errors, HasSubstr("does not have " + finding.filename().string()));
}

}  // namespace
}  // namespace scifuzz::test
