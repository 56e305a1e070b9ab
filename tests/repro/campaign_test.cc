#include <csignal>
#include <map>

#include "program.h"

namespace scifuzz::test {
namespace {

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
    if (signature.starts_with("SEGV in planted::null_pointer")) ++folders;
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

  write("out/pending/planted/crash-left-by-the-kill", "<freed>");
  stop_once_found(start_campaign(), {"use_after_free"});
  EXPECT_EQ(findings()["other_overflow"]["first_seen"], before["first_seen"]);
  EXPECT_FALSE(fs::exists("out/pending/planted/crash-left-by-the-kill"));
}

TEST_F(Campaign, EndsByItselfAndGivesEachTargetATurn) {
  const Ended ended = repro({"fuzz", "netcdf", "--time", "9", "--jobs", "1", "--out", "out"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf3 +[1-9]"));
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf4 +[1-9]"));
  EXPECT_THAT(ended.output, testing::ContainsRegex("netcdf_roundtrip +[1-9]"));
}

TEST_F(Campaign, BadInputNamesItsCause) {
  EXPECT_THAT(repro({"fuzz", "hdf4"}).errors, HasSubstr("choose from all, "));
  const Ended ended = repro({"fuzz", "hdf5", "--corpus", "absent"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("absent: No such file"));
}

}  // namespace
}  // namespace scifuzz::test
