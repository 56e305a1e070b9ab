#include <csignal>
#include <map>
#include <set>

#include "base/text.h"
#include "campaign/tracks.h"
#include "findings/finding_store.h"
#include "program.h"

namespace scifuzz::test {
namespace {

TEST(Turns, FollowTheShares) {
  using Turns = std::vector<std::size_t>;
  EXPECT_EQ(repro::turns_of(0, 2, {4, 1, 1}), (Turns{0, 0, 0}));
  EXPECT_EQ(repro::turns_of(1, 2, {4, 1, 1}), (Turns{0, 1, 2}));
  EXPECT_EQ(repro::turns_of(0, 1, {2, 1}), (Turns{0, 0, 1}));
  EXPECT_EQ(repro::turns_of(2, 3, {4, 1, 1}), (Turns{1, 2}));
  EXPECT_EQ(repro::turns_of(11, 12, {4, 1, 1}), (Turns{2}));
  EXPECT_EQ(repro::turns_of(1, 2, {1, 1, 1}), (Turns{0, 1, 2}));
}

class Campaign : public InFolder {
 protected:
  // By the innermost function that is not the allocator.
  static std::map<std::string, Json> findings() {
    std::map<std::string, Json> found;
    for (const fs::path& folder : files_in("out/findings")) {
      const Json finding = Json::parse(content_of(folder / "finding.json"));
      for (const Json& frame : finding["stack"]) {
        if (!frame["library"] || frame["function"] == "planted::allocate") continue;
        found[frame["function"].get<std::string>().substr(sizeof "planted:")] = finding;
        break;
      }
    }
    return found;
  }

  bool link_afl_build() {
    const fs::path built = bin() / "../tests/bin";
    if (!fs::exists(built / "planted_under_afl")) {
      EXPECT_NE(run({"sh", "-c", "command -v afl-fuzz"}).status, 0)
          << "AFL++ was not found by the build";
      return false;
    }
    Json manifest = Json::parse(content_of(built / "manifest.json"));
    manifest["engine"] = "afl";
    write("afl/manifest.json", manifest.dump());
    fs::create_symlink(built / "planted_under_afl", "afl/planted_fuzzer");
    fs::create_symlink(built / "planted_replay", "afl/planted_replay");
    return true;
  }

  void expect_pruning(const fs::path& programs) {
    for (int number = 0; number < 5100; ++number) {
      write("out/corpus/planted/" + std::to_string(number), "alike " + std::to_string(number));
    }
    write("out/corpus/planted/seed-of-a-user", "alike 1");
    write("out/corpus/planted/reaches-more", "<leak>");
    const pid_t campaign = start(repro_command(
        {"fuzz", "planted", "--bin", programs, "--out", "out", "--time", "0", "--timeout", "1"}));
    EXPECT_TRUE(eventually([] { return fs::exists("out/pruning/planted.json"); }));
    stop_once_found(campaign, {});
    EXPECT_LT(files_in("out/corpus/planted").size(), 500);
    EXPECT_TRUE(fs::exists("out/corpus/planted/seed-of-a-user"));
    EXPECT_TRUE(fs::exists("out/corpus/planted/reaches-more"));
  }

  pid_t start_campaign(const Words& corpus = {}) {
    Words arguments{"fuzz", "planted", "--out", "out", "--time", "0", "--timeout", "1"};
    for (const std::string& input : corpus) {
      arguments.insert(arguments.end(), {"--corpus", write("mine/" + input, input)});
    }
    return start(planted_command(arguments));
  }

  Ended stop_once_found(pid_t campaign, const Words& functions, int signal = SIGINT) {
    EXPECT_TRUE(eventually([&] {
      const auto found = findings();
      return std::all_of(functions.begin(), functions.end(),
                         [&](const std::string& function) { return found.contains(function); });
    }));
    kill(campaign, signal);
    return finish(campaign);
  }

  static bool any_process_works_here() {
    for (const fs::path& process : files_in("/proc")) {
      std::error_code gone;
      const std::string program = fs::read_symlink(process / "exe", gone).filename();
      const bool is_ours = program.starts_with("planted_") || program == "scifuzz_launcher";
      if (is_ours && fs::read_symlink(process / "cwd", gone) == fs::current_path()) return true;
    }
    return false;
  }
};

TEST_F(Campaign, KeepsGoingAfterEachKindOfFault) {
  const pid_t campaign = start_campaign({"<freed>", "<other>", "<loop>", "<leak>", "<huge>"});
  const Ended ended = stop_once_found(campaign, {"use_after_free", "other_overflow", "endless_loop",
                                                 "leak", "huge_allocation", "null_pointer"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("heap-use-after-free in planted::use_after_free"));
  EXPECT_THAT(ended.output, HasSubstr("Next: "));
  EXPECT_EQ(findings()["use_after_free"]["flaky"], false);
  EXPECT_EQ(findings()["endless_loop"]["verdict"], "timeout");
  EXPECT_EQ(files_in("mine").size(), 5);
}

TEST_F(Campaign, StoresASignatureOnceAndCountsIt) {
  const pid_t campaign = start_campaign();
  EXPECT_TRUE(eventually([] { return findings()["null_pointer"]["count"] > 2; }));
  stop_once_found(campaign, {});
  std::size_t folders = 0;
  for (const fs::path& folder : files_in("out/findings")) {
    const std::string signature = Json::parse(content_of(folder / "finding.json"))["signature"];
    if (signature.starts_with("SEGV in planted::null_pointer < planted::dispatch")) ++folders;
    for (const char* name : {"original", "minimized", "report.md"}) {
      EXPECT_TRUE(fs::exists(folder / name));
    }
  }
  EXPECT_EQ(folders, 1);
}

TEST_F(Campaign, WhatDoesNotRepeatIsKeptAsFlaky) {
  stop_once_found(start_campaign({"<stateful>"}), {"stateful"});
  EXPECT_EQ(findings()["stateful"]["flaky"], true);
}

TEST_F(Campaign, AKillLosesNothingAndTheNextRunResumes) {
  stop_once_found(start_campaign({"<other>"}), {"other_overflow", "null_pointer"}, SIGKILL);
  EXPECT_TRUE(eventually([] { return !any_process_works_here(); }));
  const Json before = findings()["other_overflow"];

  const fs::path left = write("out/pending/planted/crash-left-by-the-kill", "<freed>");
  const pid_t resumed = start_campaign();
  // It goes only after its finding is stored, and the fuzzer may have met that bug by itself.
  EXPECT_TRUE(eventually([&] { return !fs::exists(left); }));
  EXPECT_TRUE(findings().contains("use_after_free"));
  stop_once_found(resumed, {});
  EXPECT_EQ(findings()["other_overflow"]["first_seen"], before["first_seen"]);
}

TEST_F(Campaign, TwoInOneFolderExchangeInputsAndOutliveEachOther) {
  const pid_t first = start_campaign();
  ASSERT_TRUE(eventually([] { return findings().contains("null_pointer"); }));
  const pid_t second = start_campaign({"<other>"});
  ASSERT_TRUE(eventually([] { return findings().contains("other_overflow"); }));
  kill(second, SIGKILL);
  finish(second);
  write("out/corpus/planted/found-by-another", "<freed>");
  const Ended ended = stop_once_found(first, {"use_after_free"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("planted::other_overflow"));

  std::set<std::string> signatures;
  for (const fs::path& folder : files_in("out/findings")) {
    const Json finding = Json::parse(content_of(folder / "finding.json"));
    EXPECT_TRUE(signatures.insert(finding["signature"]).second) << finding["signature"];
  }
}

TEST_F(Campaign, ACorpusThatHasGrownIsPrunedAndKeepsItsSeeds) {
  // The engine restarts itself through a shell, and this folder's name has a space.
  fs::create_directory("bin");
  for (const std::string name : {"manifest.json", "planted_fuzzer", "planted_replay"}) {
    fs::copy_file(bin() / "../tests/bin" / name, "bin/" + name);
  }
  expect_pruning(fs::absolute("bin"));
}

TEST_F(Campaign, AflPrunesToo) {
  if (!link_afl_build()) GTEST_SKIP() << "AFL++ is not installed";
  expect_pruning(fs::absolute("afl"));
}

TEST_F(Campaign, AflStoresItsFindingsInTheSameFolder) {
  if (!link_afl_build()) GTEST_SKIP() << "AFL++ is not installed";
  const Ended ended = stop_once_found(
      start(repro_command({"fuzz", "planted", "--bin", "afl", "--out", "out", "--time", "0"})),
      {"null_pointer"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, testing::ContainsRegex("planted +[1-9]"));
  EXPECT_EQ(findings()["null_pointer"]["flaky"], false);
}

TEST_F(Campaign, AflGetsTheMutatorForAFormatMapAndNotForADictionary) {
  Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  manifest["engine"] = "afl";
  write("afl/manifest.json", manifest.dump());
  write("afl/grb_roundtrip.dict", "");
  fs::permissions(
      write("afl/afl-fuzz", "#!/bin/sh\necho \"mutator: [$AFL_CUSTOM_MUTATOR_LIBRARY]\"\n"),
      fs::perms::owner_all);
  const auto errors = [&](const std::string& target) {
    for (const char* kind : {"_fuzzer", "_replay"})
      fs::create_symlink(bin() / (target + kind), "afl/" + target + kind);
    return run({"env", "PATH=" + fs::absolute("afl").string(), bin() / "repro", "fuzz",
                target + ",", "--bin", "afl", "--time", "0"})
        .errors;
  };
  EXPECT_THAT(errors("thinc"), HasSubstr("scifuzz_afl_mutator.so]"));
  EXPECT_THAT(errors("grb_roundtrip"), HasSubstr("mutator: []"));
}

TEST_F(Campaign, AStoredIdStaysWithItsBugAndTheOthersThatItCoveredAreSplitOff) {
  const auto signatures = [] {
    std::map<std::string, std::string> by_id;
    for (const fs::path& folder : files_in("out/findings")) {
      const std::string signature = Json::parse(content_of(folder / "finding.json"))["signature"];
      if (signature.starts_with("SEGV outside")) by_id[folder.filename()] = signature;
    }
    return by_id;
  };
  const auto former = repro::make_finding(repro::Build::load(planted_command({}).back()), "planted",
                                          {repro::Verdict::crash, "SEGV outside the library"}, {});
  repro::FindingStore{"out/findings"}.add(former, as_bytes("<dangling name>"));
  write("out/pending/planted/crash-1", "again <dangling name>");
  write("out/pending/planted/crash-2", "<dangling size>");
  const pid_t campaign = start_campaign();
  EXPECT_TRUE(eventually([] { return !fs::exists("out/pending/planted/crash-2"); }));
  stop_once_found(campaign, {});
  const std::string present = "SEGV outside the library, at render after read_name";
  EXPECT_EQ(signatures().at(former.id), present);
  EXPECT_THAT(signatures(), testing::Contains(testing::Pair(
                                testing::_, HasSubstr("at measure after read_name"))));
  EXPECT_THAT(signatures(), testing::Contains(testing::Pair(testing::_, present)).Times(1));
  // Nothing has shown that it is the same bug, so it is kept.
  EXPECT_EQ(content_of(fs::path("out/findings") / former.id / "others" /
                       fingerprint(as_bytes("again <dangling name>"))),
            "again <dangling name>");
  EXPECT_EQ(planted({"minimize", "out/findings/" + former.id}).status, 0);
  EXPECT_EQ(signatures().at(former.id), present);
}

TEST_F(Campaign, DamagedAndStrayFilesAreNamedAndLeftAsTheyAre) {
  const std::string taken =
      "findings/" +
      repro::finding_id(
          {repro::Verdict::crash,
           "heap-buffer-overflow in planted::other_overflow < planted::dispatch < planted::read"});
  const Words strays{taken + "/finding.json",       "findings/notes",
                     "history/1-0.jsonl",           "pruning/planted.json",
                     "pending/planted/notes",       "corpus/planted/folder/file",
                     "unswept/planted/folder/file", "notes"};
  for (const std::string& path : strays) write("out/" + path, "{ cut\n");
  const pid_t campaign = start_campaign({"<other>"});
  EXPECT_TRUE(eventually([&] { return fs::exists("out/" + taken + "-again/original"); }));
  kill(campaign, SIGINT);
  const Ended fuzzed = finish(campaign);
  const Ended reported = repro({"report", "out"});
  EXPECT_EQ(fuzzed.status, 0) << fuzzed.errors;
  EXPECT_EQ(reported.status, 0) << reported.errors;
  for (const std::string& path : strays) {
    EXPECT_EQ(content_of("out/" + path), "{ cut\n") << path;
    EXPECT_THAT(fuzzed.errors + reported.errors,
                HasSubstr("out/" + path.substr(0, path.find("/file"))));
  }
}

TEST_F(Campaign, EndsByItselfAndGivesEachTargetATurn) {
  const Ended ended = repro({"fuzz", "netcdf", "--time", "9", "--jobs", "1", "--out", "out"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf3 +[1-9]"));
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf4 +[1-9]"));
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf_roundtrip +[1-9]"));
}

TEST_F(Campaign, BadInputNamesItsCause) {
  EXPECT_THAT(repro({"fuzz", "hdf3"}).errors, HasSubstr("choose from all, "));
  const Ended ended = repro({"fuzz", "hdf5", "--corpus", "absent"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("absent: No such file"));
}

}  // namespace
}  // namespace scifuzz::test
