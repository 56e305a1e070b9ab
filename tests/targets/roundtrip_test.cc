#include <csignal>

#include "oracle/expectation.h"
#include "oracle/known_faults.h"
#include "program.h"
#include "protocol/witness.h"

namespace scifuzz::test {
namespace {

class RoundTrip : public InFolder {
 protected:
  static fs::path known_fault() {
    return checkout() / "repro/cases/netcdf4-block-read-past-the-end/input";
  }
};

TEST_F(RoundTrip, APlantedWrongValueIsSeen) {
  for (const std::string target : {"hdf5_roundtrip", "netcdf_roundtrip"}) {
    Words command{bin() / "../tests/bin" / (target + "_tampered")};
    for (const fs::path& seed : files_in(checkout() / "seeds" / target)) command.push_back(seed);
    EXPECT_THAT(run(command).errors,
                testing::ContainsRegex("scifuzz: wrong value: .* element comes back changed"));
  }
}

TEST_F(RoundTrip, AnAttributeThatOutlivesItsDeletionIsSeen) {
  // After the header, one step adds an attribute and the next deletes it.
  const auto step = [](char change) { return std::string{0, 0, change}.append(61, '\0'); };
  write("recipe", std::string(60, 0) + "more" + step(0) + step(5));
  const fs::path program = bin() / "../tests/bin/hdf5_roundtrip_tampered";
  EXPECT_THAT(run({program, "recipe"}).errors, Not(HasSubstr("attribute")));
  EXPECT_THAT(run({"env", "KEEP_ATTRIBUTES=1", program, "recipe"}).errors,
              HasSubstr("an attribute is wrong by existence"));
}

TEST(Tolerance, HoldsOnBothSidesAndNeverForANaN) {
  const values::Expectation near{
      values::Element::float64,
      {{values::Expected::Kind::near, std::bit_cast<values::Value>(1.5), 0.25}}};
  for (const auto& [read, is_wrong] : std::map<std::string, bool>{{"1.25", false},
                                                                  {"1.75", false},
                                                                  {"1.2", true},
                                                                  {"1.8", true},
                                                                  {"nan", true},
                                                                  {"unwritten", true}})
    EXPECT_EQ(values::first_difference(near.texts(), {.texts = {read}}).has_value(), is_wrong)
        << read;
}

TEST_F(RoundTrip, AMissingFillValueAndANeedlessRangeErrorAreSeen) {
  // A classic file with five times, of which every second one is missing.
  const auto errors = [&](const std::string& fault, char leaves_them_out) {
    const std::string step{
        0, 0, 0, 6, 1, 2, 0, 0, 4, 0, 0, 0, 0, 7, 0, 0, 0, 1, 0, 1, leaves_them_out};
    write("recipe", std::string(64, 0) + step);
    return run({"env", "TAMPER=" + fault, bin() / "../tests/bin/netcdf_roundtrip_tampered",
                "recipe"})
        .errors;
  };
  EXPECT_EQ(errors("none", 1), "");
  EXPECT_EQ(errors("fill", 0), "");
  EXPECT_THAT(errors("fill", 1), HasSubstr("an unwritten integer element comes back changed"));
  EXPECT_THAT(errors("range", 0), HasSubstr("a range error for values that fit"));
}

TEST(KnownFaults, OneIsAvoidedOnlyOnAVersionThatHasIt) {
  values::begin_run({{"", "4.9.3 of May 2025"}}, true);
  EXPECT_TRUE(values::avoids("strided-read-past-the-end"));
  values::begin_run({{"", "4.10.1 of May 2026"}}, true);
  EXPECT_FALSE(values::avoids("strided-read-past-the-end"));
}

TEST(KnownFaults, AnotherBugCannotPassForOne) {
  const std::string signature = "netCDF-4: nc_put_varm fails with -40";
  values::begin_run({{"", "4.9.3"}}, false);
  EXPECT_EQ(values::attributed(signature), signature + ", and not for the known cause");
  EXPECT_FALSE(values::avoids("mapped-write-cannot-grow"));
  EXPECT_EQ(values::attributed(signature), signature);
}

TEST_F(RoundTrip, AWitnessIsARealFileThatSelectsItsOwnTarget) {
  EXPECT_EQ(run({"ncdump", "-h", known_fault()}).status, 0);
  const Json result = repro({"run", "--json", known_fault()}).json().at(0);
  EXPECT_EQ(result["target"], "netcdf_roundtrip");
  EXPECT_EQ(result["verdict"], "wrong-value");
}

TEST_F(RoundTrip, TheMuteListHidesAKnownValueUnlessItIsLifted) {
  const Buffer recipe = parse_witness(as_bytes(content_of(known_fault()))).recipe();
  Words arguments{"run", "--target", "netcdf_roundtrip",
                  write("recipe", std::string(as_text(recipe)))};
  EXPECT_EQ(repro(arguments).status, 0);
  arguments.emplace_back("--no-mute");
  EXPECT_THAT(repro(arguments).output, HasSubstr("read is wrong past the end of what was written"));
}

TEST_F(RoundTrip, ACampaignListsAMutedFindingAsKnownWithItsProgram) {
  const Buffer recipe = parse_witness(as_bytes(content_of(known_fault()))).recipe();
  // One recipe in four, by its hash, runs without avoiding the known faults. Zeros change only
  // that.
  for (std::size_t zeros = 0; zeros < 24; ++zeros)
    write("mine/" + std::to_string(zeros), std::string(as_text(recipe)).append(zeros, '\0'));
  const pid_t campaign = start(repro_command(
      {"fuzz", "netcdf_roundtrip", "--corpus", "mine", "--out", "out", "--time", "0"}));
  fs::path finding;
  EXPECT_TRUE(eventually([&] {
    finding = finding_with("a block read", "out");
    return !finding.empty();
  }));
  kill(campaign, SIGINT);
  EXPECT_THAT(finish(campaign).output, testing::ContainsRegex("a block read [^\n]* \\(known\\)"));
  EXPECT_EQ(repro({"minimize", "--time", "1", finding}).status, 0);
  EXPECT_THAT(content_of(finding / "report.md"), HasSubstr("nc_get_vara("));
  EXPECT_THAT(content_of(finding / "show.c"), HasSubstr("nc_create("));
}

TEST_F(RoundTrip, ADamagedWitnessIsAnErrorAndNoFinding) {
  std::string witness = content_of(known_fault());
  witness[100] ^= 1;
  const Ended ended = repro({"run", write("changed", witness)});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("changed after it was written"));
}

}  // namespace
}  // namespace scifuzz::test
