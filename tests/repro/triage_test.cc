// The rank of findings, and `repro triage`.
#include <csignal>

#include "base/text.h"
#include "builds/catalogue.h"
#include "exec/executor.h"
#include "explain/owner.h"
#include "findings/bugs.h"
#include "findings/finding_store.h"
#include "findings/published.h"
#include "program.h"
#include "report/bug_table.h"
#include "validate/validation.h"

namespace scifuzz::test {
namespace {

using repro::Finding;
using repro::Verdict;

Finding finding_named(const std::string& id, Verdict verdict, const std::string& kind,
                      const std::string& report = {}) {
  Finding finding{.id = id, .target = "hdf5"};
  finding.result = {.verdict = verdict, .signature = kind + " in " + id, .report = report};
  finding.library_versions["hdf5"] = "1.14.5";
  finding.diagnosis = repro::Diagnosis{.owner = "hdf5"};
  return finding;
}

Finding overread(const std::string& id) {
  return finding_named(id, Verdict::crash, "heap-buffer-overflow", "READ of size 1");
}

Words ids_of(const std::vector<Finding>& findings) {
  Words ids;
  for (const Finding& finding : findings) ids.push_back(finding.id);
  return ids;
}

TEST(Rank, FollowsTheHarmWithValidFilesFirstAndFlakyLast) {
  // Their names sort the other way round.
  std::vector<Finding> findings{
      finding_named("i_valid", Verdict::leak, "leak"),
      finding_named("h_write", Verdict::crash, "heap-buffer-overflow", "WRITE of size 1"),
      overread("g_read"),
      finding_named("f_null", Verdict::crash, "SEGV", "address points to the zero page"),
      finding_named("e_hang", Verdict::timeout, "timeout"),
      finding_named("d_memory", Verdict::out_of_memory, "oversized-allocation"),
      finding_named("c_leak", Verdict::leak, "leak"),
      finding_named("b_flaky", Verdict::crash, "heap-use-after-free")};
  findings.front().diagnosis = repro::Diagnosis{.is_of_a_valid_file = true, .owner = "hdf5"};
  findings.back().flaky = true;
  EXPECT_EQ(ids_of(repro::rank_findings({findings.rbegin(), findings.rend()})), ids_of(findings));
}

TEST(Rank, PutsFirstWhatTheNewestVersionHasAndTheStockToolShows) {
  const auto on_newest = [](const std::string& id, bool shows_fault) {
    Finding finding = overread(id);
    finding.diagnosis = repro::Diagnosis{
        .owner = "hdf5", .sightings = {{"newest", "1.14.10", true, shows_fault, Verdict::ok, {}}}};
    return finding;
  };
  std::vector<Finding> findings{on_newest("d", true), on_newest("c", true), overread("b"),
                                on_newest("a", false)};
  findings[0].evidence = repro::Evidence{repro::StockRun{.shows_fault = true}, {}};
  EXPECT_EQ(ids_of(repro::rank_findings({findings.rbegin(), findings.rend()})), ids_of(findings));
  EXPECT_EQ(repro::describe_versions(findings[0]), "still in 1.14.10");
  EXPECT_EQ(repro::describe_versions(findings[3]), "mended in 1.14.10");
}

Finding breaking(const std::string& id, const std::string& rule, const std::string& decoder) {
  Finding finding = overread(id);
  finding.result.stack = {{id, "hdf5/src/" + id + ".c:1", true}};
  finding.diagnosis->cause = {{"datatype", "size", {8, 4}, "", 9, "4", true, rule}};
  finding.diagnosis->check_in = decoder;
  return finding;
}

std::vector<Words> rows_of(const std::vector<Finding>& findings) {
  std::vector<Words> rows;
  for (const repro::Bug& bug : repro::rank_bugs(findings)) rows.push_back(ids_of(bug.findings));
  return rows;
}

TEST(Rank, ARowIsARuleAndWhereItIsDecoded) {
  using Rows = std::vector<Words>;
  Finding other_field = breaking("b", "rule", "decode");
  other_field.diagnosis->cause[0].structure = "attribute";
  EXPECT_EQ(rows_of({breaking("a", "rule", "decode"), other_field, breaking("c", "other", "decode"),
                     breaking("d", "rule", "elsewhere")}),
            (Rows{{"a", "b"}, {"c"}, {"d"}}));
  EXPECT_EQ(rows_of({breaking("a", "", "decode"), breaking("b", "", "decode")}).size(), 2);

  Finding same_line = breaking("a", "other", "decode");
  same_line.id = "b";
  EXPECT_EQ(rows_of({breaking("a", "rule", "decode"), same_line}).size(), 1);

  Finding unexplained = overread("a");
  unexplained.id = "of the same group";
  EXPECT_EQ(rows_of({breaking("a", "rule", "decode"), unexplained}).size(), 1);
  unexplained.diagnosis = repro::Diagnosis{.is_of_a_valid_file = true, .owner = "hdf5"};
  EXPECT_EQ(rows_of({breaking("a", "rule", "decode"), unexplained}).size(), 2);
}

TEST(Rank, AConventionIsOneRowWhereverItFailsAndAToleratedRuleFollowsTheFault) {
  const auto of = [](const std::string& target, Finding finding) {
    finding.target = target;
    return finding;
  };
  const std::string convention = "netcdf4.attribute.number";
  EXPECT_EQ(rows_of({of("netcdf4", breaking("a", convention, "open")),
                     of("netcdf4", breaking("b", convention, "close"))})
                .size(),
            1);

  const Finding count = of("netcdf3", breaking("a", "netcdf3.fill_value.count", "read_length"));
  Finding type = of("netcdf3", breaking("a", "netcdf3.fill_value.type", "read_type"));
  type.id = "b";
  const Finding elsewhere = of("netcdf3", breaking("c", "netcdf3.fill_value.type", "read_type"));
  EXPECT_EQ(rows_of({count, type, elsewhere}), (std::vector<Words>{{"a", "b"}, {"c"}}));
}

TEST(Rank, APublishedBugComesLastUnlessItsFixIsTooOldOrOfAnotherRule) {
  Finding name =
      finding_named("NC3_inq_dim", Verdict::crash, "stack-buffer-overflow", "WRITE of size");
  name.target = "netcdf3";
  name.library_versions = {{"netcdf", "4.9.3"}};
  name.diagnosis = repro::Diagnosis{
      .owner = "netcdf",
      .cause = {{"dimension", "name length", {}, "", 400, "", true, "netcdf3.name.length"}}};
  const auto published = [](const Finding& one) { return repro::rank_bugs({one})[0].published; };
  EXPECT_THAT(published(name), testing::Contains("CVE-2025-14935"));
  EXPECT_EQ(rows_of({name, overread("z")}).at(0), Words{"z"});

  Finding newer = name;
  newer.library_versions["netcdf"] = "4.10.1";
  Finding still_there = name;
  still_there.diagnosis->sightings = {{"newest", "4.10.1", true, true, Verdict::crash, {}}};
  Finding other_rule = name;
  other_rule.diagnosis->cause[0].rule = "netcdf3.list.count";
  for (const Finding& one : {newer, still_there, other_rule}) EXPECT_EQ(published(one), Words{});
}

// As it would be diagnosed: the stack is innermost first.
Finding explained_overread(const Words& stack, const std::string& rule,
                           const std::string& decoder) {
  Finding finding = overread(joined(stack, " < "));
  for (const std::string& function : stack)
    finding.result.stack.push_back({function, "hdf5/a.c:1", true});
  finding.diagnosis->cause = {{"message", "size", {}, "9", 9, "4", true, rule, {{decoder, ""}}}};
  finding.diagnosis->check_in = decoder;
  return finding;
}

TEST(Published, AFaultInTheSameFunctionIsAnotherBugUnlessTheFilePassesTheFix) {
  const auto decoded_in = [](const std::string& decoder) {
    return repro::published_as(explained_overread({"H5FS__sect_link_size"}, "", decoder));
  };
  EXPECT_THAT(decoded_in("H5O__fsinfo_decode"), testing::Contains("CVE-2025-2914"));
  EXPECT_EQ(decoded_in("decode_something_else"), Words{});
}

TEST(Published, TheSameRuleAndCheckAreAnotherBugWhereItFaultsElsewhere) {
  const auto faulting_in = [](const std::string& function) {
    return repro::published_as(
        explained_overread({function}, "hdf5.datatype.precision", "H5O__dtype_decode_helper"));
  };
  EXPECT_THAT(faulting_in("H5T__conv_b_b"), testing::Contains("CVE-2025-2309"));
  EXPECT_EQ(faulting_in("convert_something_else"), Words{});
}

TEST(Published, ANamedCallerCountsOnlyWithTheFixInTheSignature) {
  const auto of = [](const Words& stack) {
    return repro::published_as(explained_overread(stack, "", "H5O__fsinfo_decode"));
  };
  EXPECT_THAT(of({"helper", "H5FS__sect_link_size", "H5F__super_read"}),
              testing::Contains("CVE-2025-2914"));
  EXPECT_EQ(of({"helper", "H5FS__sect_link_size", "another_caller"}), Words{});
}

TEST(Published, AFixThatNoFileCanShowMatchesNothing) {
  EXPECT_EQ(repro::published_as(explained_overread({"H5O__mtime_new_decode"}, "hdf5.message.size",
                                                   "H5O__chunk_deserialize")),
            Words{});
}

TEST(Owner, APluginOwnsTheFaultsInItsCode) {
  const auto owner_at = [](const std::string& location) {
    return repro::owner_of({"hdf5_filters", {}, {.stack = {{"filter", location, true}}}},
                           repro::Build::load(bin()));
  };
  EXPECT_EQ(owner_at("bitshuffle/src/bshuf_h5filter.c:1"), "bitshuffle");
  EXPECT_EQ(owner_at("hdf5/src/H5Z.c:1"), "hdf5");
  EXPECT_EQ(owner_at("unknown/a.c:1"), "hdf5");
}

TEST(Published, EachEntryHasItsSourceAndAKnownRule) {
  std::size_t entries = 0;
  for (const repro::Declaration& library : repro::declared_libraries()) {
    if (!fs::exists(library.folder / "published.json")) continue;
    const Json list = Json::parse(content_of(library.folder / "published.json"));
    for (const Json& bug : list["bugs"]) {
      ++entries;
      EXPECT_FALSE(bug["ids"].empty() || bug["sources"].empty()) << bug;
      EXPECT_TRUE(bug["rule"].is_null() || rule_named(bug["rule"].get<std::string>())) << bug;
    }
  }
  EXPECT_GT(entries, 50);
}

TEST(Rank, TheFindingsOfOneKnownFaultAreOneBug) {
  std::vector<Finding> findings;
  for (const std::string kind : {"netCDF-3", "netCDF-4"}) {
    findings.push_back({.id = kind,
                        .target = "netcdf_roundtrip",
                        .result = {.verdict = Verdict::wrong_value,
                                   .signature = kind + ": a conversion from float to integer "
                                                       "reports no range error for the first "
                                                       "value above the range"},
                        .library_versions = {{"netcdf", "4.9.3"}}});
  }
  EXPECT_EQ(repro::rank_bugs(findings).size(), 1);
  findings.push_back(overread("a crash"));
  EXPECT_THAT(repro::bug_table(repro::rank_bugs(findings), true, 9),
              testing::ContainsRegex("\na crash [^\n]*\nand 1 wrong value .known.: [^\n]*\n$"));
}

class Triage : public InFolder {
 protected:
  static fs::path store(const fs::path& programs, const std::string& target,
                        const std::string& input) {
    const auto build = repro::Build::load(programs);
    const auto finding = repro::make_finding(
        build, target, repro::Executor{build}.run({target, as_bytes(input)}), {});
    repro::FindingStore findings{"out/findings"};
    findings.add(finding, as_bytes(input));
    return findings.folder_of(finding.id);
  }

  static fs::path store_planted(const std::string& input) {
    return store(planted_command({}).back(), "planted", input);
  }

  static bool is_minimized(const fs::path& finding) {
    return Json::parse(content_of(finding / "finding.json"))["minimized"];
  }
};

TEST_F(Triage, FinishesAFindingWithItsCauseInTheTableTheReportAndThePage) {
  const fs::path finding = store(
      bin(), "netcdf3", content_of(checkout() / "repro/cases/netcdf3-crash-NC3_inq_dim/input"));
  const Ended ended = repro({"triage", "out", "--libs", "debian13"});
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_TRUE(is_minimized(finding));
  const std::string cause = "dimension: name length = 1024 (valid: at most 256)";
  EXPECT_THAT(ended.output,
              testing::ContainsRegex(
                  "stack buffer overflow, write +netcdf +a name has at most 256 bytes; dim"));
  EXPECT_THAT(ended.output,
              HasSubstr(cause + "  v1h_get_NC_string  probably CVE-2025-14935, in 4.9.3"));
  EXPECT_THAT(content_of(finding / "report.md"), HasSubstr(cause));
  for (const char* part : {cause.c_str(), "00 00 04 00", "libsrc/dim.c:", "libsrc/v1hpg.c:"})
    EXPECT_THAT(content_of("out/report.html"), HasSubstr(part));
  EXPECT_THAT(content_of("out/report.html"), Not(testing::ContainsRegex("(src|href)=\"http")));
  EXPECT_THAT(repro({"triage", "out"}).errors, HasSubstr("Finishing 0 of 1"));
}

TEST_F(Triage, GoesOnWhereItWasInterrupted) {
  const fs::path first = store_planted("some <freed> bytes");
  // Each replay of this one takes a third of a second.
  const fs::path second = store_planted("<work><stateful> and <leak> with more bytes");
  const pid_t triage = start(planted_command({"triage", "out", "--jobs", "1"}));
  EXPECT_TRUE(eventually([&] { return is_minimized(first); }));
  kill(triage, SIGINT);
  finish(triage);

  const Ended resumed = planted({"triage", "out", "--json"});
  EXPECT_EQ(resumed.status, 0) << resumed.errors;
  EXPECT_THAT(resumed.errors, Not(HasSubstr("Finishing 2 of")));
  EXPECT_EQ(resumed.json().at(0)["finding"], first.filename().string());
  EXPECT_EQ(content_of(first / "minimized"), "<freed>");
  EXPECT_EQ(content_of(second / "minimized"), "<leak>");
}

TEST_F(Triage, PrintsTheTableBeforeTheSlowWorkIsDone) {
  store_planted("some <freed> bytes");
  repro::FindingStore findings{"out/findings"};
  // Seeing that it still hangs takes seconds.
  findings.add(repro::make_finding(repro::Build::load(planted_command({}).back()), "planted",
                                   {Verdict::timeout, "timeout in endless_loop"}, {}),
               as_bytes("<loop>"));
  const pid_t triage = start(planted_command({"triage", "out"}));
  EXPECT_TRUE(eventually([&] { return fs::exists("out/report.html"); }));
  kill(triage, SIGINT);
  const Ended ended = finish(triage);
  EXPECT_THAT(ended.output, HasSubstr("heap use after free"));
  EXPECT_THAT(ended.errors, HasSubstr("slow findings follow"));
}

TEST_F(Triage, JudgesTheHangsThatAShortCampaignHasLeft) {
  ASSERT_EQ(
      planted({"fuzz", "planted", "--out", "out", "--time", "0.001", "--timeout", "1"}).status, 0);
  write("out/pending/planted/timeout-0123456789abcdef", "<loop>");
  const Ended ended = planted({"triage", "out"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("timeout in planted::endless_loop"));
  EXPECT_TRUE(is_minimized(finding_with("endless_loop", "out")));
  EXPECT_TRUE(files_in("out/pending/planted").empty());
}

TEST(Rank, KeepsApartWhatOtherLibrariesHaveShown) {
  std::vector<Finding> findings{overread("a"), overread("a")};
  findings[1].id = "b";
  EXPECT_EQ(repro::rank_bugs(findings).size(), 1);
  findings[1].libs = "/opt/prefix";
  EXPECT_THAT(repro::bug_table(repro::rank_bugs(findings), false, 9), HasSubstr("/opt/prefix"));
}

TEST_F(Triage, RefusesAFolderThatIsNoCampaign) {
  const Ended ended = repro({"triage", "."});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("not a campaign"));
}

}  // namespace
}  // namespace scifuzz::test
