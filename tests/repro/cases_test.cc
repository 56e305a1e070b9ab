// `repro add`, `repro test`, and the disclosure rule.

#include <csignal>

#include "base/text.h"
#include "exec/executor.h"
#include "exec/recipes.h"
#include "findings/disclosure.h"
#include "findings/finding_store.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using repro::Verdict;

class Cases : public InFolder {
 protected:
  static std::string finding_of(const std::string& input) {
    const auto build = repro::Build::load(planted_command({}).back());
    const auto result = repro::Executor{build}.run({"planted", as_bytes(input)});
    const auto finding = repro::make_finding(build, "planted", result, {});
    repro::FindingStore store{"out/findings"};
    store.add(finding, as_bytes(input));
    return store.folder_of(finding.id);
  }

  Ended add(const std::string& input, const Words& flags = {}) {
    Words arguments{"add", finding_of(input), "--cases", "cases", "--name", "one"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return planted(arguments);
  }

  void expect_state(const std::string& state, int status) {
    const Ended ended = planted({"test", "--cases", "cases", "--junit", "junit.xml"});
    EXPECT_THAT(ended.output, StartsWith(state));
    EXPECT_EQ(ended.status, status);
    EXPECT_THAT(content_of("junit.xml"), HasSubstr("failures=\"" + std::to_string(status) + '"'));
  }

  // As if the library had changed its mind about the input.
  static void replace_input(const std::string& input) {
    write("cases/one/input", input);
    edit_case([&](Json& stored) { stored["input_hash"] = fingerprint(as_bytes(input)); });
  }

  int gate(const char* only_bug = "<leak>") {
    setenv("PLANTED_ONLY", only_bug, 1);
    const Ended ended = once_it_has_fuzzed(
        planted_command({"fuzz", "planted", "--cases", "cases", "--out", "out", "--fail-on-new"}));
    unsetenv("PLANTED_ONLY");
    return ended.status;
  }

  static void edit_case(const std::function<void(Json&)>& change) {
    Json stored = Json::parse(content_of("cases/one/case.json"));
    change(stored);
    write("cases/one/case.json", stored.dump());
  }
};

TEST_F(Cases, OneFromBeforeAStepIsReplayedWithoutIt) {
  ASSERT_EQ(add("<leak>").status, 0);
  setenv("PLANTED_LATER", "1", 1);
  replace_input("<leak> fails in a later step");
  expect_state("changed", 1);
  edit_case([](Json& stored) { ASSERT_EQ(stored.erase("edition"), 1); });
  expect_state("still-failing", 0);
  unsetenv("PLANTED_LATER");
}

TEST_F(Cases, TheFourStatesAreToldApart) {
  ASSERT_EQ(add("<leak>").status, 0);
  expect_state("still-failing", 0);
  EXPECT_THAT(content_of("junit.xml"), HasSubstr("planted::allocate &#60; planted::leak"));
  replace_input("calm");
  expect_state("fixed", 0);
  replace_input("<huge>");
  expect_state("changed", 1);
  edit_case([](Json& stored) {
    stored["recorded"].front() = {{"verdict", "ok"}, {"signature", ""}};
  });
  expect_state("regressed", 1);
}

TEST_F(Cases, AnInputThatWasReplacedFailsAndACaseWithoutAHashStillOpens) {
  add("<leak>");
  write("cases/one/input", "junk");
  expect_state("altered", 1);
  write("cases/one/input", "<leak>");
  edit_case([](Json& stored) { stored.erase("input_hash"); });
  expect_state("still-failing", 0);
}

TEST(ProjectCases, EachRecordsItsInput) {
  for (const repro::Case& regression : repro::read_cases(checkout() / "repro/cases")) {
    EXPECT_EQ(regression.input_hash, fingerprint(repro::read_file(regression.input())));
  }
}

TEST_F(Cases, JudgingNothingIsAnError) {
  add("<leak>");
  edit_case([](Json& stored) { stored["recorded"] = Json::object(); });
  const Ended ended = planted({"test", "--cases", "cases"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("nothing was judged"));
}

TEST_F(Cases, ASeedThatIsNoLongerReadFails) {
  // The seeds stand in for a library that has changed: it refuses one, and reads less of another.
  Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  for (Json& target : manifest["targets"]) target["seeds"] = fs::absolute("seeds");
  write("bin/manifest.json", manifest.dump());
  fs::create_symlink(bin() / "netcdf3_replay", "bin/netcdf3_replay");
  fs::copy(checkout() / "seeds/netcdf3", "seeds");
  const Words test{"test", "--bin", "bin", "netcdf3-crash-NC3_inq_dim"};
  EXPECT_EQ(repro(test).status, 0);
  write("seeds/cdf1_text.nc", "CDF\7 refused");
  write("seeds/cdf1_attributes.nc", content_of("seeds/cdf1_single_record_variable.nc"));
  const Ended ended = repro(test);
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.output, HasSubstr("cdf1_text.nc: was read, now "));
  EXPECT_THAT(ended.output,
              testing::ContainsRegex("cdf1_attributes.nc: [0-9]+ objects were read, now"));
}

TEST_F(Cases, TheJunitFileIsUtf8WhateverACaseIsNamed) {
  add("<leak>");
  fs::rename("cases/one", "cases/gr\xf6\xdf\uffff");
  planted({"test", "--cases", "cases", "--junit", "junit.xml"});
  EXPECT_THAT(content_of("junit.xml"), HasSubstr("name=\"gr\ufffd"));
  EXPECT_THAT(content_of("junit.xml"), Not(HasSubstr("\uffff")));
  EXPECT_EQ(run({"iconv", "-f", "UTF-8", "-t", "UTF-8", "junit.xml"}).status, 0);
}

TEST_F(Cases, OnlyACaseThatStillFailsInThisFlavourExcusesAFinding) {
  add("<leak>");
  EXPECT_EQ(gate(), 0);
  const std::string as_added = content_of("cases/one/case.json");
  edit_case([](Json& stored) {
    stored["recorded"].front() = {{"verdict", "ok"}, {"signature", ""}};
  });
  EXPECT_EQ(gate(), 1);
  write("cases/one/case.json", as_added);
  edit_case([](Json& stored) { stored["recorded"] = {{"another set", stored["found"]}}; });
  EXPECT_EQ(gate(), 1);
  // Recorded as failing, and mended in the tree that is fuzzed.
  write("cases/one/case.json", as_added);
  replace_input("calm");
  EXPECT_EQ(gate(), 1);
}

// The file that a faulty library wrote stays wrong, whichever library reads it.
TEST_F(Cases, OneOfARoundTripWritesItsFileAnew) {
  const std::string target = "netcdf_roundtrip";
  const auto build = repro::Build::load(bin());
  repro::Executor executor{build};
  const Buffer recipe =
      repro::recipe_of(repro::read_file(checkout() / "repro/cases/nczarr-six-digits/input"));
  const auto result = executor.run({target, recipe});
  const auto finding = repro::make_finding(build, target, result, {});
  repro::FindingStore store{"out/findings"};
  store.add(finding, result.witness);
  EXPECT_THAT(executor.run({target, result.witness}).transcript, Not(HasSubstr("nc_create")));

  ASSERT_EQ(
      repro({"add", store.folder_of(finding.id), "--private", "cases", "--name", "one"}).status, 0);
  const auto replayed = executor.run({target, repro::read_file("cases/one/input")});
  EXPECT_EQ(replayed.signature, result.signature);
  EXPECT_THAT(replayed.transcript, HasSubstr("nc_create"));
}

TEST_F(Cases, ARecordedFixFailsOnceItIsUndone) {
  add("<leak>");
  setenv("PLANTED_ONLY", "<nothing>", 1);
  EXPECT_THAT(planted({"test", "--cases", "cases"}).errors, HasSubstr("--record"));
  EXPECT_EQ(planted({"test", "--cases", "cases", "--record"}).status, 0);
  EXPECT_EQ(planted({"test", "--cases", "cases"}).errors, "");
  unsetenv("PLANTED_ONLY");
  expect_state("regressed", 1);
}

TEST_F(Cases, TheGateReplaysItsWholeCorpus) {
  for (int number = 0; number < 300; ++number)
    write("out/corpus/planted/" + std::to_string(number), "sound " + std::to_string(number));
  EXPECT_EQ(gate("<nothing>"), 0);
  write("out/corpus/planted/leaky", "<leak>");
  EXPECT_EQ(gate(), 1);
}

TEST_F(Cases, TheGateDoesNotPassARunThatNeverGotBeyondItsSeeds) {
  write("slow.c",
        "#include <unistd.h>\nint LLVMFuzzerTestOneInput(char* data, long size) {"
        " return usleep(500000) * 0; }");
  ASSERT_EQ(run({"clang", "-w", "-fsanitize=fuzzer", "slow.c", "-o", "slow"}).status, 0);
  const Ended ended = repro({"fuzz", "--harness", "slow", "--format", "thinc", "--time", "0.5",
                             "--out", "out", "--fail-on-new"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("never got beyond its seeds"));
}

TEST_F(Cases, TheGateDoesNotPassOnWhatItHasNotSeen) {
  add("<leak>");
  write("out/findings/crash-damaged/finding.json", "{");
  EXPECT_EQ(gate(), 2);
  fs::remove_all("out/findings/crash-damaged");
  write("out/pending/planted/timeout-left", "<huge>");
  EXPECT_EQ(gate("<huge>"), 1);
  EXPECT_THAT(run({"make", "--dry-run", "-C", checkout(), "fuzz", "FAIL_ON_NEW=yes"}).errors,
              HasSubstr("FAIL_ON_NEW must be 0 or 1"));
}

TEST_F(Cases, AFindingOfAnotherFlavourIsNewWhenThisOneShowsItToo) {
  add("<leak>");
  edit_case([](Json& stored) { stored["recorded"] = {{"another", stored["found"]}}; });
  const fs::path record = files_in("out/findings").back() / "finding.json";
  Json finding = Json::parse(content_of(record));
  finding["libs"] = "another";
  write(record, finding.dump());
  EXPECT_EQ(gate("none"), 0);
  write("out/pending/planted/crash-again", "<leak>");
  EXPECT_EQ(gate(), 1);
}

TEST_F(Cases, AnInterruptedGateDoesNotPass) {
  const pid_t campaign =
      start(repro_command({"fuzz", "thinc", "--time", "1000", "--out", "out", "--fail-on-new"}));
  EXPECT_TRUE(eventually([] { return !files_in("out/history").empty(); }));
  kill(campaign, SIGTERM);
  const Ended ended = finish(campaign);
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("interrupted before --time was up"));
}

TEST_F(Cases, TheGateGoesPastAStrayInPendingAndNotPastAnInputThatItCannotJudge) {
  const fs::path notes = write("out/pending/planted/crash-notes.txt", "notes");
  EXPECT_EQ(gate("none"), 0);
  EXPECT_EQ(content_of(notes), "notes");
  const std::string input = write("out/pending/planted/crash-0123456789abcdef", "calm");
  fs::create_directory(input + ".log");
  EXPECT_EQ(gate("none"), 2);
  EXPECT_TRUE(fs::exists(input));
}

TEST_F(Cases, ACaseUnderAFormerSignatureStillMatches) {
  add("<copy>", {"--public", "https://example.org/1"});
  edit_case([](Json& stored) {
    stored.erase("input_hash");
    stored["recorded"].front()["signature"] =
        "heap-buffer-overflow in void < planted::dispatch < planted::read";
  });
  expect_state("still-failing", 0);
  EXPECT_EQ(gate("<copy>"), 0);
}

TEST_F(Cases, AFindingIsMinimizedOnlyWhenTheMinimizerHasFinished) {
  const std::string finding = finding_of("some <leak> bytes");
  for (const bool has_time : {false, true}) {
    EXPECT_EQ(planted({"minimize", finding, "--time", has_time ? "600" : "0"}).status, 0);
    EXPECT_EQ(Json::parse(content_of(finding + "/finding.json"))["minimized"], has_time);
  }
}

TEST_F(Cases, AMemoryErrorNeedsAPlaceWhereItIsPublic) {
  const Ended refused = add("<freed>");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("--public"));
  EXPECT_TRUE(files_in("cases").empty());
  EXPECT_EQ(add("<freed>", {"--public", "https://example.org/issues/1"}).status, 0);
  EXPECT_THAT(content_of("cases/one/case.json"), HasSubstr("https://example.org/issues/1"));
  EXPECT_THAT(add("<leak>").errors, HasSubstr("exists already"));
}

TEST(Disclosure, OnlyAFinishedReplayOnTheNewestSetClearsAMemoryError) {
  const auto withheld = [](Verdict found, const std::map<std::string, repro::Behaviour>& recorded) {
    repro::Case regression;
    regression.found.verdict = found;
    regression.recorded = recorded;
    return repro::reason_to_withhold(regression).has_value();
  };
  EXPECT_FALSE(withheld(Verdict::crash, {{"newest", {Verdict::rejected, ""}}}));
  EXPECT_FALSE(withheld(Verdict::timeout, {{"newest", {Verdict::timeout, ""}}}));
  EXPECT_TRUE(withheld(Verdict::crash, {{"debian13", {Verdict::ok, ""}}}));
  EXPECT_TRUE(withheld(Verdict::crash, {{"newest+undefined", {Verdict::ok, ""}}}));
  EXPECT_TRUE(withheld(Verdict::crash, {{"newest", {Verdict::timeout, ""}}}));
  EXPECT_TRUE(withheld(Verdict::leak, {{"newest", {Verdict::crash, ""}}}));

  const repro::Behaviour clean{Verdict::ok, ""};
  for (const char* flavour : {"upstream", "newest+valgrind"}) {
    EXPECT_TRUE(withheld(Verdict::crash, {{flavour, clean}}));
    EXPECT_TRUE(withheld(Verdict::crash, {{"newest", clean}, {flavour, {Verdict::crash, ""}}}));
    EXPECT_FALSE(withheld(Verdict::crash, {{"newest", clean}, {flavour, clean}}));
  }
}

TEST(Disclosure, WhatAnInstalledCurrentReleaseOrOnlyValgrindHasShownIsWithheld) {
  const auto withheld = [](const std::function<void(repro::Finding&)>& change) {
    repro::Finding finding;
    finding.libs = "debian13";
    finding.result.verdict = Verdict::crash;
    finding.diagnosis.emplace(repro::Diagnosis{}).owner = "hdf5";
    change(finding);
    repro::Case regression;
    regression.found.verdict = Verdict::crash;
    regression.recorded["newest"] = {Verdict::rejected, ""};
    repro::Disclosure disclosure{regression};
    disclosure.consider(finding);
    return disclosure.reason().has_value();
  };
  const auto seen_on = [&](const std::string& version, Verdict verdict) {
    return withheld([&](repro::Finding& finding) {
      finding.diagnosis->sightings = {{"/opt/env", version, false, true, verdict, {}}};
    });
  };
  EXPECT_TRUE(seen_on("2.2.0 (installed)", Verdict::crash));
  EXPECT_FALSE(seen_on("2.2.0 (installed)", Verdict::leak));
  EXPECT_FALSE(seen_on("1.10.8 (installed)", Verdict::crash));
  EXPECT_TRUE(withheld([](repro::Finding& finding) { finding.libs = "upstream"; }));
  EXPECT_TRUE(withheld([](repro::Finding& finding) { finding.sanitizer = "valgrind"; }));
}

TEST_F(Cases, ADamagedOrNewerJsonIsRefused) {
  const auto expect_refusal = [&](const Words& arguments, const std::string& cause) {
    const Ended ended = planted(arguments);
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(cause));
  };
  const Words test{"test", "--cases", "cases"};
  expect_refusal(test, "no cases");
  add("<leak>");
  edit_case([](Json& stored) { stored["format_version"] = 2; });
  expect_refusal(test, "case.json has format version 2");
  write("cases/one/case.json", R"({"format_version": 1, "tar)");
  expect_refusal(test, "case.json is damaged");

  const std::string finding = finding_of("<huge>");
  write(finding + "/finding.json", R"({"format_version": 1})");
  expect_refusal({"add", finding, "--cases", "other"}, "finding.json is damaged");
  EXPECT_FALSE(fs::exists("other"));
}

TEST_F(Cases, AFindingThatNoLongerFailsIsRefused) {
  const std::string finding = finding_of("<leak>");
  write(finding + "/minimized", "calm");
  EXPECT_THAT(planted({"add", finding, "--cases", "cases"}).errors,
              HasSubstr("none of these shows"));
  EXPECT_THAT(planted({"minimize", finding}).errors, HasSubstr("does not fail"));
}

TEST_F(Cases, FlagsThatAFindingOverridesAreRefused) {
  const std::string finding = finding_of("<leak>");
  EXPECT_THAT(planted({"add", finding, "--cases", "cases", "--asserts"}).errors,
              HasSubstr("--libs alone"));
  EXPECT_THAT(planted({"minimize", finding, "--timeout", "1"}).errors,
              HasSubstr("keeps its own --memory and --timeout"));
}

TEST_F(Cases, FailOnNewAndFixedCasesAsSeeds) {
  add("<leak>");
  replace_input("mended");
  edit_case([](Json& stored) {
    stored["recorded"].front() = {{"verdict", "ok"}, {"signature", ""}};
  });
  fs::remove_all("out/findings");
  EXPECT_EQ(gate("none"), 0);
  const auto corpus = files_in("out/corpus/planted");
  EXPECT_TRUE(std::any_of(corpus.begin(), corpus.end(),
                          [](const fs::path& path) { return content_of(path) == "mended"; }));
  finding_of("<huge>");
  EXPECT_EQ(gate("none"), 1);
}

}  // namespace
}  // namespace scifuzz::test
