#include "program.h"

namespace scifuzz::test {
namespace {

class Lagraph : public InFolder {
 protected:
  static fs::path seed(const std::string& name) { return checkout() / "seeds" / name; }

  std::string when_tampered(const std::string& target, const fs::path& file,
                            const std::string& how = {}) {
    return run({"env", "TAMPERING=" + how, bin() / "../tests/bin" / (target + "_tampered"), file})
        .errors;
  }
};

TEST_F(Lagraph, EachOracleSeesAPlantedFault) {
  const fs::path matrix = seed("lagraph_grb/full_row.grb");
  const std::string whole = content_of(matrix);
  write("cut.grb", whole.substr(0, whole.size() - 1));
  EXPECT_THAT(when_tampered("lagraph_grb", matrix), HasSubstr("beside ours, gives another value"));
  EXPECT_THAT(when_tampered("lagraph_grb", "cut.grb"), HasSubstr("a file that is cut short"));
  EXPECT_EQ(repro({"run", "--json", "--target", "lagraph_grb", "cut.grb"}).json().at(0)["verdict"],
            "rejected");
  for (const auto& [how, complaint] : {std::pair{"", "gives another pattern"},
                                       {"type", "gives another type"},
                                       {"shape", "gives another shape"},
                                       {"count", "gives another number of entries"},
                                       {"refusal", "cannot be written and read again"}}) {
    EXPECT_THAT(
        when_tampered("matrix_market", seed("matrix_market/coordinate_real_general.mtx"), how),
        HasSubstr(complaint));
  }
}

TEST_F(Lagraph, AMatrixMarketFileMustBeAcceptedJustIfItIsValid) {
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  const std::string valid = write("valid.mtx", banner + "2 2 1\n1 1 5\n");
  const std::string invalid = write("invalid.mtx", banner + "2 2 1\n3 1 5\n");
  EXPECT_THAT(when_tampered("matrix_market", valid, "strictness"),
              HasSubstr("a valid Matrix Market file is refused: coordinate general"));
  EXPECT_THAT(when_tampered("matrix_market", invalid, "leniency"),
              HasSubstr("is accepted that breaks matrix_market.entry.index"));
  EXPECT_EQ(repro({"run", valid, invalid}).status, 0);
}

TEST_F(Lagraph, ItIsScoredOnMatrixMarketFiles) {
  std::map<std::string, std::string> states;
  for (const Json& row : repro({"conform", "--json", "--format", "matrix_market"}).json())
    states[row["feature"]] = row["state"];
  EXPECT_EQ(states["coordinate_real_skew_symmetric"], "right");
  EXPECT_EQ(states["text_crlf"], "right");
  EXPECT_EQ(states["array_complex_general"], "unsupported");
}

TEST_F(Lagraph, FilesAreKnownByContentAndAGrbFileStillGoesToOurReader) {
  for (const auto& [name, target] : {std::pair{"matrix_market/upper_case.mtx", "matrix_market"},
                                     {"matrix_market/crlf.mtx", "matrix_market"},
                                     {"lagraph_set/several.lagraph", "lagraph_set"},
                                     {"lagraph_grb/full_row.grb", "grb"}}) {
    const auto results = repro({"run", "--json", write("a file", content_of(seed(name)))}).json();
    ASSERT_EQ(results.size(), 1) << name;
    EXPECT_EQ(results[0]["target"], target);
    EXPECT_EQ(results[0]["verdict"], "ok");
  }
}

TEST_F(Lagraph, StressWritesBoundaryValuesInDecimal) {
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  write("valid.mtx", banner + "2 3 1\n1 1 5\n");
  write("reader", R"(! grep -q '^2 4294967296 1$' "$1" || kill -SEGV $$)");
  repro({"stress", "--reader", "sh reader {}", "--out", "kept", "valid.mtx"});
  Words kept;
  for (const fs::path& file : files_in("kept")) kept.push_back(content_of(file));
  EXPECT_THAT(kept, testing::ElementsAre(banner + "2 4294967296 1\n1 1 5\n"));
}

TEST_F(Lagraph, AUsersGrbFileSeedsItsCampaign) {
  write("mine/matrix", content_of(checkout() / "seeds/grb/lagraph_empty.grb"));
  EXPECT_THAT(repro({"fuzz", "lagraph", "--time", "0.001", "--corpus", "mine"}).errors,
              HasSubstr("Seeding with 1 of your 1 file"));
}

TEST_F(Lagraph, SamplesInItsDialectRead) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no samples";
  int samples = 0;
  for (const fs::path& file : files_in(shared() / "samples/grb")) {
    if (!file.filename().string().starts_with("LAGraph")) continue;
    const Json result = repro({"run", "--json", "--target", "lagraph_grb", file}).json().at(0);
    EXPECT_EQ(result["verdict"], "ok") << result;
    ++samples;
  }
  EXPECT_GT(samples, 0);
}

}  // namespace
}  // namespace scifuzz::test
