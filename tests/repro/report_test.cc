#include <csignal>

#include "exec/executor.h"
#include "findings/finding_store.h"
#include "io/text.h"
#include "program.h"
#include "report/evidence.h"
#include "report/html.h"
#include "report/markdown.h"

namespace scifuzz::test {
namespace {

using Reports = InFolder;

repro::Finding hostile_finding() {
  const std::string name = "/<script>alert(1)</script>\n# heading\n```\n\033[2J\xff";
  repro::Finding finding;
  finding.target = "hdf5";
  finding.result = {.verdict = repro::Verdict::crash,
                    .signature = "SEGV in f",
                    .report = name,
                    .object = name,
                    .attribute = name};
  finding.id = repro::finding_id(finding.result);
  // As `explain` gives a name that is at fault.
  const std::string shown = printable(name);
  finding.diagnosis = repro::Diagnosis{.owner = "hdf5",
                                       .cause = {{"link", "name", {8, 4}, shown, {}, "zeros"}},
                                       .structure = {{8, "name", "2f", shown, true}}};
  return finding;
}

TEST_F(Reports, NamesFromAFileStayText) {
  const repro::Finding finding = hostile_finding();
  const std::string page = repro::html_report({{{finding}}}, {}, {});
  EXPECT_THAT(page, HasSubstr("&#60;script&#62;"));
  EXPECT_THAT(page, Not(HasSubstr("<script>alert")));

  const std::string markdown = repro::markdown_report(finding, {});
  EXPECT_THAT(markdown, Not(HasSubstr("\033")));
  for (const std::string_view line : repro::split_lines(markdown)) {
    if (repro::contains(line, "script") || repro::contains(line, "heading") ||
        repro::contains(line, "```")) {
      EXPECT_TRUE(line.starts_with("    ")) << line;
    }
  }

  repro::FindingStore{"findings"}.add(finding, {});
  const Json stored = Json::parse(content_of("findings/" + finding.id + "/finding.json"));
  EXPECT_THAT(stored["object"], StartsWith("/<script>alert(1)</script>\n"));
}

TEST_F(Reports, ThePageLeavesOutThePausesBetweenRuns) {
  const std::string page =
      repro::html_report({}, {{1000, 1050, "hdf5", 1, 10}, {900000, 900050, "hdf5", 1, 20}}, {});
  EXPECT_THAT(page, HasSubstr("seconds of fuzzing"));
  EXPECT_THAT(page, HasSubstr(">100</text>"));
}

TEST_F(Reports, ACampaignMinimizesItsFindingsAndMakesAPage) {
  const pid_t campaign = start(planted_command(
      {"fuzz", "planted", "--time", "0", "--corpus", write("mine", "some <freed> bytes")}));
  const auto minimized = [] {
    for (const fs::path& folder : files_in("campaign/findings")) {
      if (content_of(folder / "minimized") == "<freed>") return true;
    }
    return false;
  };
  EXPECT_TRUE(eventually(minimized));
  kill(campaign, SIGINT);
  finish(campaign);
  EXPECT_EQ(repro({"report", "campaign"}).status, 0);
  EXPECT_THAT(content_of("campaign/report.html"),
              HasSubstr("<h3>crash in planted::use_after_free</h3>"));
  EXPECT_THAT(repro({"report", "."}).errors, HasSubstr("not a campaign"));
}

// With the real library, on a regression case that it still fails.
TEST_F(Reports, AFindingGetsAProgramThatShowsItsFault) {
  const auto build = repro::Build::load(bin());
  const Buffer input =
      repro::read_file(checkout() / "repro/cases/netcdf3-out-of-memory-new_NC_string/input");
  const auto finding =
      repro::make_finding(build, "netcdf3", repro::Executor{build}.run({"netcdf3", input}), {});
  repro::FindingStore{"findings"}.add(finding, input);
  const fs::path folder = fs::path("findings") / finding.id;
  const Ended minimized = repro({"minimize", folder});
  ASSERT_EQ(minimized.status, 0) << minimized.errors;
  const std::string report = content_of(folder / "report.md");
  for (const char* part :
       {"public call  nc_open", "netcdf  ", "-fsanitize=address", "dimension list",
        "`ncdump minimized`", "```c", "repro run --verbose --target netcdf3"}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
  EXPECT_THAT(content_of(folder / "show.c"), Not(HasSubstr("nc_get_")));

  // The program is only offered when it has shown the fault.
  const Buffer valid = repro::read_file(checkout() / "seeds/netcdf3/cdf1_text.nc");
  EXPECT_FALSE(repro::find_standalone_program(build, finding, valid));
}

TEST_F(Reports, GdbStopsAtTheFault) {
  for (const auto& [input, function] : {std::pair{"<freed>", "use_after_free"},
                                        {"<huge>", "allocate"},
                                        {"<loop>", "endless_loop"}}) {
    Words command = planted_command(
        {"run", "--gdb", "--timeout", "1", "--target", "planted", write("a", input)});
    command.insert(command.begin(), {"sh", "-c", R"(echo frame | "$@")", "sh"});
    EXPECT_THAT(run(command).output,
                testing::ContainsRegex(std::string("\\(gdb\\) #[0-9]+ [^\n]*") + function));
  }
}

}  // namespace
}  // namespace scifuzz::test
