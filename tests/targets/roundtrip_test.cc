#include <csignal>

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
  write("mine/recipe", std::string(as_text(recipe)));
  const pid_t campaign = start(repro_command(
      {"fuzz", "netcdf_roundtrip", "--corpus", "mine", "--out", "out", "--time", "0"}));
  fs::path finding;
  EXPECT_TRUE(eventually([&] {
    for (const fs::path& folder : files_in("out/findings")) {
      if (content_of(folder / "finding.json").find("a block read") != std::string::npos) {
        finding = folder;
      }
    }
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
