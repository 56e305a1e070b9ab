// The user's own harness, and the mutator as another project gets it.
#include "program.h"

namespace scifuzz::test {
namespace {

// It overflows on a classic file whose first dimension has a long name, and stops at any of CDF-5.
constexpr const char* harness_source = R"(
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
void copy_name(const uint8_t* data) {
  volatile char* name = malloc(100);
  name[data[19]] = 0;
  free((char*)name);
}
void refuse_cdf5(void) { abort(); }
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 20 || memcmp(data, "CDF", 3) != 0) return 0;
  if (data[3] == 5) refuse_cdf5();
  if (data[11] == 10 && data[19] >= 100 && data[19] < 116) copy_name(data);
  return 0;
})";

class OwnHarness : public InFolder {
 protected:
  OwnHarness() { write("harness.c", harness_source); }

  void install() {
    ASSERT_EQ(
        run({"cmake", "--install", bin() / "..", "--component", "mutator", "--prefix", "first"})
            .status,
        0);
    fs::rename("first", "moved");
  }

  bool has_the_mutator(const std::string& program) {
    return run({program, "-runs=0"}).errors.find("found LLVMFuzzerCustomMutator") !=
           std::string::npos;
  }
};

TEST_F(OwnHarness, ACampaignGoesOnAfterASeedThatCrashesAndIsTriaged) {
  ASSERT_EQ(
      run({"clang", "-g", "-no-pie", "-fsanitize=address,fuzzer", "harness.c", "-o", "my harness"})
          .status,
      0);
  const pid_t campaign = start(repro_command(
      {"fuzz", "--harness", "my harness", "--format", "netcdf3", "--time", "0", "--jobs", "1"}));
  EXPECT_TRUE(eventually([] {
    return !finding_with(" in refuse_cdf5").empty() && !finding_with(" in copy_name").empty();
  }));
  kill(campaign, SIGINT);
  EXPECT_EQ(finish(campaign).status, 0);
  const Ended triaged = repro({"triage", "--json", "--time", "100", "campaign"});
  EXPECT_EQ(triaged.status, 0) << triaged.errors;
  for (const Json& finding : triaged.json()) {
    EXPECT_EQ(finding["repeats"], true) << finding;
    // How small it gets depends on the cause that the campaign happened on, which it keeps.
    EXPECT_EQ(finding["minimized"], true) << finding;
  }
  repro({"minimize", "--target", "netcdf3", "--libs", "harness:my harness", "-o", "least",
         checkout() / "seeds/netcdf3/cdf5_attributes.nc"});
  EXPECT_EQ(content_of("least"), std::string("CDF\5") + std::string(16, '\0'));

  // The length breaks the file, but the fault is one of any name that long.
  std::string long_name = content_of(checkout() / "seeds/netcdf3/cdf1_numbers.nc");
  long_name[19] = 100;
  const Ended explained = repro({"explain", "--json", "--target", "netcdf3", "--libs",
                                 "harness:my harness", write("long_name.nc", long_name)});
  EXPECT_EQ(explained.json().at(0)["valid_file"], true);
}

TEST_F(OwnHarness, AProgramWithoutLibFuzzerIsRefused) {
  const Ended ended =
      repro({"fuzz", "--harness", "/bin/true", "--format", "netcdf3", "--time", "60"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("/bin/true"));
  EXPECT_THAT(repro({"fuzz", "--harness", "/bin/true", "--format", "hdf3"}).errors,
              HasSubstr("choose from"));
}

TEST_F(OwnHarness, OneLineOfLinkingGivesTheMutator) {
  install();
  ASSERT_EQ(run({"sh", "-c",
                 "clang -fsanitize=fuzzer harness.c -o by_pkg_config "
                 "$(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --libs scifuzz-mutator)"})
                .status,
            0);
  EXPECT_TRUE(has_the_mutator("./by_pkg_config"));
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(own C)\nfind_package(scifuzz-mutator "
        "REQUIRED)\n"
        "add_executable(by_cmake harness.c)\ntarget_link_libraries(by_cmake scifuzz::mutator "
        "-fsanitize=fuzzer)\n");
  run({"cmake", "-G", "Ninja", "-B", "built", "-DCMAKE_C_COMPILER=clang",
       "-DCMAKE_PREFIX_PATH=" + fs::absolute("moved").string()});
  ASSERT_EQ(run({"ninja", "-C", "built"}).status, 0);
  EXPECT_TRUE(has_the_mutator("built/by_cmake"));
}

TEST_F(OwnHarness, ItsCInterfaceKnowsTheFormatAndKeepsChecksumsRight) {
  install();
  write("use.c", R"(
#include <scifuzz/mutate.h>
#include <stdio.h>
#include <string.h>
uint8_t file[9000], mutant[9000], repaired[9000];
int main(int count, char** words) {
  const size_t size = fread(file, 1, sizeof file, fopen(words[1], "rb"));
  unsigned changed = 0, right = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    memcpy(mutant, file, size);
    const size_t now = scifuzz_mutate(NULL, mutant, size, sizeof mutant, NULL, 0, seed, NULL);
    changed += now != size || memcmp(mutant, file, size) != 0;
    scifuzz_repair_checksums("hdf5", memcpy(repaired, mutant, now), now);
    right += memcmp(mutant, repaired, now) == 0;
  }
  file[11] ^= 2;
  scifuzz_repair_checksums(NULL, memcpy(repaired, file, size), size);
  printf("%d %d %d", changed > 120, right > 190, memcmp(file, repaired, size) != 0);
})");
  ASSERT_EQ(run({"clang", "use.c", "-Imoved/include", "moved/lib/libscifuzz_mutator.a", "-lz",
                 "-lstdc++", "-lm"})
                .status,
            0);
  EXPECT_EQ(run({"./a.out", checkout() / "conformance/hdf5/latest_fixed_array.h5"}).output,
            "1 1 1");
}

}  // namespace
}  // namespace scifuzz::test
