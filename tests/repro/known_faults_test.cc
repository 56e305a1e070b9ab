// The libraries' known_faults.txt, against their cases and against random recipes.
#include <random>
#include <set>

#include "exec/executor.h"
#include "exec/recipes.h"
#include "findings/case.h"
#include "findings/known_faults.h"
#include "io/pattern.h"
#include "io/text.h"
#include "program.h"
#include "protocol/known_faults.h"
#include "protocol/witness.h"
#include "replay/fault.h"

namespace scifuzz::test {
namespace {

using repro::Verdict;

class Listed : public testing::TestWithParam<std::string> {
 protected:
  static bool affects(const KnownFault& fault, const std::string& set) {
    const std::string library = fault.versions_of.empty() ? GetParam() : fault.versions_of;
    const repro::Pattern pin{"scifuzz_pin\\((?:" + set + R"(|\$\{set\}))" + " \\w+ VERSION (\\S+)"};
    return fault.affects(
        pin.find_in(content_of(checkout() / "fuzzers" / library / "source.cmake")).value());
  }

  const repro::Build build = repro::Build::load(bin());
  repro::Executor executor{build};
  const std::string target = GetParam() + "_roundtrip";
  const std::vector<KnownFault> faults =
      parse_known_faults(content_of(checkout() / "fuzzers" / GetParam() / "known_faults.txt"));
};

INSTANTIATE_TEST_SUITE_P(KnownFaults, Listed, testing::Values("hdf4", "hdf5", "netcdf"),
                         [](const auto& test) { return test.param; });

TEST_P(Listed, EachHasAPromiseAndCasesThatAgreeWithItsVersions) {
  for (const KnownFault& fault : faults) {
    if (fault.is_withdrawn) continue;
    EXPECT_NE(fault.promise, "") << fault.name;
    EXPECT_FALSE(fault.cases.empty()) << fault.name;
    for (const std::string& name : fault.cases) {
      const repro::Case regression = repro::read_case(checkout() / "repro/cases" / name);
      EXPECT_TRUE(fault.has_signature(regression.found.signature)) << name;
      for (const std::string set : {"debian12", "debian13", "newest"}) {
        if (GetParam() == "hdf4" && set == "debian12") continue;
        EXPECT_EQ(fault.has_signature(regression.recorded.at(set).signature), affects(fault, set))
            << name << " on " << set;
      }
    }
  }
}

TEST_P(Listed, EachIsAvoidedWhenMutedAndFoundWhenNot) {
  for (const KnownFault& fault : faults) {
    if (!affects(fault, build.libs)) continue;
    if (fault.name == "store-text-cut-after-word" && !std::is_signed_v<char>) continue;
    for (const std::string& name : fault.cases) {
      const Buffer witness = repro::read_file(checkout() / "repro/cases" / name / "input");
      const std::string own = parse_witness(witness).text("target");
      const Buffer recipe = repro::recipe_of(witness);
      const repro::Result muted =
          executor.run({own, recipe, {}, {.check_leaks = false, .mutes = true}});
      EXPECT_EQ(muted.verdict, Verdict::ok) << name << ": " << muted.signature;
      EXPECT_EQ(muted.counts.failed, 0) << name;
      const repro::Result found = executor.run({own, recipe, {}, {.check_leaks = false}});
      EXPECT_TRUE(fault.has_signature(found.signature)) << name << ": " << found.signature;
    }
  }
}

TEST_P(Listed, NoneHidesWhetherACrashIsGone) {
  const KnownFault& fault = *std::ranges::find_if(
      faults, [&](const KnownFault& one) { return !one.is_withdrawn && affects(one, build.libs); });
  const Buffer recipe =
      repro::recipe_of(repro::read_file(checkout() / "repro/cases" / fault.cases.at(0) / "input"));
  const repro::Fault crash{target, recipe, {Verdict::crash, "SEGV in mended"}};
  const repro::Result now = crash.run(executor, recipe);
  EXPECT_TRUE(now.ran_to_its_end) << now.signature;
}

TEST_P(Listed, FewRandomRecipesEndEarlyAndEveryKindOfStepRuns) {
  constexpr int recipes = 300;
  std::mt19937 random{1};
  int ended_early = 0;
  std::string calls;
  for (int round = 0; round < recipes; ++round) {
    Buffer recipe(64 * (2 + random() % 24));
    for (std::uint8_t& byte : recipe) byte = static_cast<std::uint8_t>(random());
    if (round % 3 == 0) std::ranges::copy(extended_recipe_mark, &recipe[60]);
    const repro::Result result =
        executor.run({target, recipe, {}, {.check_leaks = false, .mutes = true}});
    if (is_finding(result.verdict) || result.counts.failed != 0) ++ended_early;
    // The classic formats avoid next to nothing, so their steps prove nothing.
    if (result.verdict == Verdict::ok &&
        (GetParam() != "netcdf" || repro::contains(result.transcript, "NC_NETCDF4")))
      calls += result.transcript;
  }
  EXPECT_LE(ended_early, recipes / 10);
  const std::map<std::string, Words> steps{
      {"hdf4",
       {"SDwritedata", "GRwriteimage", "VSwrite", "SDsetchunk", "GRsetcompress", "VSsetattr",
        "DFACC_RDWR", "DFNT_LITEND"}},
      {"hdf5",
       {"H5Dwrite", "H5Dset_extent", "H5F_ACC_RDWR", "H5Pset_scaleoffset", "H5Pset_virtual",
        "H5S_SELECT_OR", "H5Pset_chunk_opts", "H5Arename", "H5Adelete", "H5Ocopy", "m299"}},
      {"netcdf",
       {"nc_def_grp", "nc_put_varm", "nc_put_vars", "nc_put_att", "nc_del_att", "nc_rename_att",
        "nc_rename_var", "nc_rename_dim", "nc_rename_grp", "nc__enddef", "NC_WRITE",
        "nc_def_var_szip", "nc_def_var_endian", "nc_def_var_quantize", "m299", "65536"}}};
  for (const std::string& step : steps.at(GetParam()))
    EXPECT_TRUE(repro::contains(calls, step)) << step;
}

// Others end early, at faults that the disclosure rule keeps off the list.
TEST(KnownFaults, MostShortRecipesOfStoresRunToTheirEnd) {
  constexpr int recipes = 200;
  const repro::Build build = repro::Build::load(bin());
  repro::Executor executor{build};
  std::mt19937 random{1};
  int whole = 0;
  for (int round = 0; round < recipes; ++round) {
    Buffer recipe(64 * (2 + random() % 4));
    for (std::uint8_t& byte : recipe) byte = static_cast<std::uint8_t>(random());
    std::ranges::copy(store_recipe_mark, &recipe[60]);
    const repro::Result result =
        executor.run({"netcdf_roundtrip", recipe, {}, {.check_leaks = false, .mutes = true}});
    if (result.verdict == Verdict::ok && result.counts.failed == 0) ++whole;
    EXPECT_THAT(result.signature, Not(HasSubstr("not for the known cause"))) << round;
  }
  EXPECT_GE(whole, recipes * 4 / 5);
}

TEST(KnownFaults, AFindingIsKnownOnlyOnAVersionThatHasTheFault) {
  repro::Finding finding;
  finding.target = "netcdf_roundtrip";
  finding.result = {Verdict::wrong_value,
                    "netCDF-4: a strided read is wrong past the end of what was written"};
  finding.library_versions["netcdf"] = "4.9.3 (own tree)";
  EXPECT_TRUE(repro::is_known_fault(finding));
  finding.library_versions["netcdf"] = "4.10.1";
  EXPECT_FALSE(repro::is_known_fault(finding));
}

}  // namespace

}  // namespace scifuzz::test
