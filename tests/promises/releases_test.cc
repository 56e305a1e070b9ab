// Scripts written for a release keep working, and what it stored still opens.
#include <csignal>
#include <map>
#include <set>

#include "program.h"

namespace scifuzz::test {
namespace {

class Release : public InFolder, public testing::WithParamInterface<std::string> {
 protected:
  // A copy, so that no test can change the original.
  Release() {
    fs::copy(checkout() / "tests/promises" / GetParam(), "stored", fs::copy_options::recursive);
  }

  static Json promised(const char* part) {
    return Json::parse(content_of("stored/interface.json"))[part];
  }

  static std::string expanded(std::string text) {
    for (const auto& [name, path] :
         {std::pair<std::string, fs::path>{"$SEEDS", checkout() / "seeds"},
          {"$STORED", "stored"}}) {
      if (const std::size_t at = text.find(name); at != std::string::npos)
        text.replace(at, name.size(), path);
    }
    return text;
  }

  static void collect_keys(const Json& value, const std::string& stem,
                           std::set<std::string>& keys) {
    if (!value.is_structured()) return;
    for (const auto& member : value.items()) {
      if (value.is_object()) keys.insert(stem + member.key());
      collect_keys(member.value(), value.is_object() ? stem + member.key() + '.' : stem, keys);
    }
  }

  // By id.
  static std::map<std::string, Json> findings() {
    std::map<std::string, Json> found;
    for (const fs::path& folder : files_in("stored/campaign/findings")) {
      found[folder.filename()] = Json::parse(content_of(folder / "finding.json"));
    }
    return found;
  }
};

INSTANTIATE_TEST_SUITE_P(Promises, Release, testing::Values("092e07e"),
                         [](const auto& test) { return test.param; });

TEST_P(Release, ItsVerbsTakeItsFlags) {
  const Json verbs = promised("flags");
  for (const auto& verb : verbs.items()) {
    const Ended help = repro({verb.key(), "--help"});
    EXPECT_EQ(help.status, 0) << verb.key();
    for (const std::string flag : verb.value()) {
      EXPECT_THAT(help.output, testing::ContainsRegex("[ ,]" + flag + "[ ,]")) << verb.key();
    }
  }
}

TEST_P(Release, ItsCommandsGiveItsStatusesKeysAndOutput) {
  for (const Json& command : promised("runs")) {
    Words arguments;
    for (const std::string word : command["arguments"]) arguments.push_back(expanded(word));
    const Ended ended = repro(arguments);
    EXPECT_EQ(ended.status, command["status"]) << command["arguments"] << ended.errors;
    if (command.contains("output")) EXPECT_EQ(ended.output, expanded(command["output"]));
    if (!command.contains("keys")) continue;
    std::set<std::string> keys;
    collect_keys(ended.json(), "", keys);
    EXPECT_THAT(keys, testing::IsSupersetOf(command["keys"].get<Words>())) << command["arguments"];
  }
}

TEST_P(Release, ItsTargetsGoalsAndVariablesExist) {
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  Json families;
  for (const Json& target : manifest["targets"])
    families[target["name"].get<std::string>()] = target["family"];
  const Json targets = promised("targets");
  for (const auto& target : targets.items()) {
    EXPECT_EQ(families[target.key()], target.value());
    EXPECT_TRUE(fs::exists(bin() / (target.key() + "_fuzzer")));
  }
  for (const std::string goal : promised("goals")) {
    EXPECT_EQ(run({"make", "--dry-run", "-C", checkout(), goal}).status, 0) << goal;
  }
  const std::string help = run({"make", "-C", checkout(), "help"}).output;
  for (const std::string variable : promised("variables")) EXPECT_THAT(help, HasSubstr(variable));
}

TEST_P(Release, ItsCampaignIsReportedWhole) {
  ASSERT_EQ(repro({"report", "stored/campaign"}).status, 0);
  const std::string page = content_of("stored/campaign/report.html");
  EXPECT_THAT(page, HasSubstr(std::to_string(findings().size()) + " findings"));
  EXPECT_THAT(page, HasSubstr(">netcdf3</text>"));  // From its history.
  for (const auto& [id, finding] : findings()) EXPECT_THAT(page, HasSubstr(id));
}

TEST_P(Release, ItsFindingsAndItsWitnessReplayAsTheSameBugs) {
  for (const auto& [id, finding] : findings()) {
    const Ended ended = repro({"run", "--json", "--target", finding["target"],
                               "stored/campaign/findings/" + id + "/minimized"});
    EXPECT_EQ(ended.json().at(0)["signature"], finding["signature"]) << id;
  }
  EXPECT_EQ(repro({"run", "--json", "stored/witness"}).json().at(0)["verdict"], "wrong-value");
}

TEST_P(Release, ItsCampaignResumesUnderTheSameIds) {
  const std::map<std::string, Json> before = findings();
  const std::string again = "crash-457d2d8e069e";
  const pid_t campaign = start(
      repro_command({"fuzz", "netcdf3,", "--jobs", "1", "--time", "0", "--out", "stored/campaign",
                     "--corpus", "stored/campaign/findings/" + again + "/original"}));
  EXPECT_TRUE(eventually([&] {
    return !fs::exists("stored/campaign/pending/netcdf3/crash-left") &&
           findings()[again]["count"] > before.at(again)["count"];
  }));
  kill(campaign, SIGINT);
  const Ended ended = finish(campaign);
  EXPECT_EQ(ended.status, 0) << ended.errors;
  std::map<std::string, Json> after = findings();
  for (const auto& [id, finding] : before) {
    EXPECT_THAT(ended.output, HasSubstr(id));
    EXPECT_EQ(after[id]["signature"], finding["signature"]);
    EXPECT_EQ(after[id]["first_seen"], finding["first_seen"]);
  }
}

TEST_P(Release, ItsFindingsCanBeFinishedAndItsCasesStillJudge) {
  for (const auto& [id, finding] : findings()) {
    const Ended ended = repro({"minimize", "--time", "0.5", "stored/campaign/findings/" + id});
    EXPECT_EQ(ended.status, 0) << id << ended.errors;
  }
  EXPECT_THAT(repro({"test", "--cases", "stored/cases"}).output,
              HasSubstr("2 still failing, 2 fixed, 0 changed, 0 regressed, 0 skipped"));
}

}  // namespace

}  // namespace scifuzz::test
