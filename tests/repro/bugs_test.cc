// A bug's life in `repro bugs`, and the bundles of `repro export`.
#include "exec/executor.h"
#include "findings/finding_store.h"
#include "program.h"
#include "report/bundle.h"

namespace scifuzz::test {
namespace {

using repro::Finding;

class Bugs : public InFolder {
 protected:
  // As a campaign stores one, and with a rule as `triage` leaves it.
  static void find(const fs::path& campaign, const std::string& function,
                   const std::string& rule = {}) {
    Finding finding = repro::make_finding(repro::Build::load(bin()), "hdf5",
                                          {repro::Verdict::crash, "SEGV in " + function}, {});
    repro::FindingStore store{campaign / "findings"};
    store.add(finding, as_bytes(campaign.string() + function));
    if (rule.empty()) return;
    store.update(finding.id, [&](Finding& stored) {
      stored.diagnosis = repro::Diagnosis{
          .owner = "hdf5", .cause = {{"message", "size", {}, "9", 9, "4", true, rule}}};
    });
  }

  static fs::path store_case(const std::string& name, const std::string& target) {
    const auto build = repro::Build::load(bin());
    const std::string input = content_of(checkout() / "repro/cases" / name / "input");
    const Finding finding = repro::make_finding(
        build, target, repro::Executor{build}.run({target, as_bytes(input)}), {});
    repro::FindingStore findings{"out/findings"};
    findings.add(finding, as_bytes(input));
    return findings.folder_of(finding.id);
  }

  std::vector<Json> list(Words campaigns) {
    campaigns.insert(campaigns.begin(), {"bugs", "--json"});
    const Ended ended = repro(campaigns);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return ended.json();
  }

  void mark(const std::string& campaign, const Json& bug, const std::string& state) {
    const Ended ended =
        repro({"bugs", campaign, "--mark", bug["bug"], "--as", state, "--ref", "issue 7"});
    ASSERT_EQ(ended.status, 0) << ended.errors;
  }
};

TEST_F(Bugs, AnIdAndItsStateOutliveTriageAndReachLaterCampaigns) {
  find("old", "f");
  const Json first = list({"old"}).at(0);
  EXPECT_EQ(first["state"], "new");
  mark("old", first, "Reported");
  find("old", "f", "a.rule");
  find("new", "g", "a.rule");
  for (const Words& campaigns : {Words{"old"}, Words{"new", "old", "./old"}, Words{"new"}}) {
    const std::vector<Json> rows = list(campaigns);
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0]["bug"], first["bug"]);
    EXPECT_EQ(rows[0]["state"], "reported");
    EXPECT_EQ(rows[0]["ref"], "issue 7");
    EXPECT_EQ(rows[0]["findings"].size(), campaigns.size() == 1 ? 1 : 2);
  }
}

TEST_F(Bugs, OneFindingIdCanBeTwoBugs) {
  find("a", "f", "a.rule");
  find("b", "f", "another.rule");
  find("unexplained", "f");
  mark("a", list({"a"}).at(0), "ignored");
  std::multiset<std::string> states;
  std::set<std::string> ids;
  for (const Json& row : list({"a", "b", "unexplained"})) {
    states.insert(row["state"].get<std::string>());
    ids.insert(row["bug"].get<std::string>());
  }
  EXPECT_EQ(states, (std::multiset<std::string>{"ignored", "new", "new"}));
  EXPECT_EQ(ids.size(), 3);
}

TEST_F(Bugs, RowsThatMergeKeepTheMarkAndBothIds) {
  find("a", "f");
  find("a", "g");
  const std::vector<Json> apart = list({"a"});
  ASSERT_EQ(apart.size(), 2);
  mark("a", apart[1], "reported");
  for (const char* function : {"f", "g"}) find("a", function, "a.rule");
  EXPECT_EQ(list({"a"}).at(0)["state"], "reported");
  for (const Json& bug : apart) {
    const std::string state = &bug == apart.data() ? "duplicate" : "published";
    mark("a", bug, state);
    EXPECT_EQ(list({"a"}).at(0)["state"], state);
  }
}

TEST_F(Bugs, AFixedBugThatComesBackIsNewAgain) {
  find("older", "f", "a.rule");
  find("a", "f", "a.rule");
  mark("a", list({"a"}).at(0), "fixed");
  EXPECT_EQ(list({"a", "older"}).at(0)["state"], "fixed");
  find("later", "g", "a.rule");
  EXPECT_EQ(list({"a", "later"}).at(0)["state"], "new");
  EXPECT_EQ(list({"a"}).at(0)["state"], "fixed");
  find("a", "f");
  EXPECT_THAT(repro({"bugs", "a"}).output, testing::ContainsRegex(" new .*back after a fix"));
}

TEST_F(Bugs, AWrongIdOrADamagedListIsAnErrorAndLosesNothing) {
  find("a", "f");
  EXPECT_THAT(repro({"bugs", "a", "--mark", "x", "--as", "fixed"}).errors, HasSubstr("no bug 'x'"));
  EXPECT_EQ(repro({"bugs", "a", "--mark", list({"a"}).at(0)["bug"], "--as", "gone"}).status, 2);
  write("a/bugs.json", "{");
  EXPECT_THAT(repro({"bugs", "a"}).errors, HasSubstr("bugs.json is damaged"));
  EXPECT_EQ(content_of("a/bugs.json"), "{");
}

TEST_F(Bugs, ABundleHasWhatIsNewAndNoPathOfThisMachine) {
  const fs::path published = store_case("netcdf3-crash-NC3_inq_dim", "netcdf3");
  store_case("netcdf3-crash-NC_check_vlen", "netcdf3");
  EXPECT_THAT(repro({"export", "out", "-o", "reports"}).errors, HasSubstr("triage out` first"));
  ASSERT_EQ(repro({"triage", "out"}).status, 0);
  // As if a release that should have the fix still failed.
  repro::FindingStore store{"out/findings"};
  store.synchronize();
  for (const Finding& finding : store.all()) {
    store.update(finding.id, [&](Finding& stored) {
      if (finding.id != published.filename()) stored.library_versions["netcdf"] = "9.0";
    });
  }
  const std::string id = list({"out"}).at(0)["bug"];

  const Ended ended = repro({"export", "out", "-o", "reports"});
  ASSERT_EQ(ended.status, 0) << ended.errors;
  const std::string index = content_of("reports/netcdf/README.md");
  EXPECT_THAT(index,
              testing::ContainsRegex("A tool wrote.*" + id + ".*Only listed.*CVE-2025-14935"));
  EXPECT_EQ(files_in("reports/netcdf").size(), 3);
  const std::string report = content_of("reports/netcdf" / fs::path(id) / "README.md");
  for (const char* part :
       {"check at netcdf/", "fails at netcdf/", "-I/path/to/netcdf/include", "tests/nc_test/tst_"})
    EXPECT_THAT(report, HasSubstr(part));
  EXPECT_THAT(content_of("reports/netcdf/tests/registration.txt"), HasSubstr("add_bin_test("));
  const fs::path cache = repro::Build::load(bin()).library("netcdf")->prefix.parent_path();
  for (const auto& entry : fs::recursive_directory_iterator{"reports"}) {
    if (!entry.is_regular_file()) continue;
    for (const fs::path& own : {checkout(), cache.parent_path(), fs::current_path()})
      EXPECT_THAT(content_of(entry), Not(HasSubstr(own.string()))) << entry;
  }

  mark("out", {{"bug", id}}, "reported");
  EXPECT_THAT(repro({"export", "out", "-o", "reports"}).errors, HasSubstr("--force"));
  ASSERT_EQ(repro({"export", "out", "-o", "reports", "--force"}).status, 0);
  EXPECT_EQ(files_in("reports/netcdf").size(), 1);
  write("trees/netcdf/README.md", "# netCDF");
  EXPECT_THAT(repro({"export", "out", "-o", "trees", "--force"}).errors, HasSubstr("no bundle"));
}

TEST(Bundle, RegistrationsShareTheirHeadings) {
  EXPECT_EQ(repro::merge_registrations(
                {"In A:\n\n    a\n\nA note.\n", "In A:\n\n    b\n\nIn B:\n\n    c\n\nA note.\n"}),
            "In A:\n\n    a\n    b\n\nA note.\n\nIn B:\n\n    c\n");
}

}  // namespace
}  // namespace scifuzz::test
