// The files for OSS-Fuzz and ClusterFuzzLite, and what their machines need of a build.
#include "program.h"

#include <array>

namespace scifuzz::test {
namespace {

class Services : public InFolder {
 protected:
  Ended check_with(const fs::path& file, const std::string& old_text, const std::string& new_text) {
    fs::remove_all("copy");
    fs::create_directory("copy");
    for (const char* folder : {"oss-fuzz", ".clusterfuzzlite", ".github"})
      fs::copy(checkout() / folder, fs::path("copy") / folder, fs::copy_options::recursive);
    std::string text = content_of("copy" / file);
    write("copy" / file, text.replace(text.find(old_text), old_text.size(), new_text));
    return run({checkout() / "scripts/oss-fuzz-check-files.sh", "copy"});
  }
};

TEST_F(Services, TheCheckPassesOurFilesAndSeesEachPlantedMistake) {
  EXPECT_EQ(check_with("oss-fuzz/Dockerfile", "FROM", "FROM").status, 0);
  for (const auto& [file, old_text, new_text, complaint] : std::vector<std::array<const char*, 4>>{
           {"oss-fuzz/Dockerfile", "--depth 1", "--branch dev", "names a branch"},
           {".clusterfuzzlite/Dockerfile", "/GraphBLAS.git", "/Other.git", "does not clone"},
           {"oss-fuzz/build.sh", "www.apache.org", "", "lacks the licence header"},
           {"oss-fuzz/project.yaml", "base_os_version", "# ", "does not name the image"},
           {"oss-fuzz/project.yaml", "@", "", "no address"},
           {".clusterfuzzlite/Dockerfile", ":v1", "", "does not pin"},
           {".github/workflows/fuzz.yml", "upload-build", "# ", "uploads no build"},
           {".github/workflows/fuzz.yml", "code-change", "batch", "its first crash"}}) {
    const Ended ended = check_with(file, old_text, new_text);
    EXPECT_EQ(ended.status, 1) << complaint;
    EXPECT_THAT(ended.errors, HasSubstr(complaint));
  }
}

TEST_F(Services, HDF5sDevelopmentBranchWouldFindSzip) {
  const std::string recipe = content_of(bin() / "../hdf5-recipe.cmake");
  const auto configure = [&](const std::string& text) {
    write("include.cmake", text + "\ncmake_language(EVAL CODE \"${PROJECT_INCLUDE}\")\n");
    return run({"cmake", "--fresh", "-S", checkout() / "fuzzers/hdf5/development_needs", "-B",
                "build", "-DCMAKE_PROJECT_INCLUDE=" + fs::absolute("include.cmake").string()});
  };
  EXPECT_EQ(configure(recipe).status, 0);
  std::string without = recipe;
  without.replace(without.find("libsz_FOUND"), 1, "x");
  EXPECT_THAT(configure(without).errors, HasSubstr("would find no szip"));
}

// Every fuzzer holds the runner, and OSS-Fuzz's coverage build has no sanitizer.
TEST_F(Services, TheRunnerLinksWithoutASanitizer) {
  const std::string needs = run({"nm", "--undefined-only", bin() / "../lib/librunner.a"}).output;
  EXPECT_THAT(needs, HasSubstr(" w __sanitizer_"));
  EXPECT_THAT(needs, Not(HasSubstr(" U __sanitizer_")));
}

TEST_F(Services, AnOldSanitizersProgramsAreLoadedAtAFixedAddress) {
  const std::string compiler = Json::parse(content_of(bin() / "manifest.json"))["compiler_version"];
  if (std::stoi(compiler.substr(compiler.find(' '))) >= 17)
    GTEST_SKIP() << compiler << " needs none";
  for (const char* program : {"hdf5_fuzzer", "netcdf3_replay", "netcdf_tool"})
    EXPECT_THAT(run({"readelf", "--file-header", bin() / program}).output, HasSubstr("EXEC"));
}

TEST_F(Services, ALibraryThatDoesNotBuildCostsOnlyItsOwnTargets) {
  fs::create_directories("out");
  fs::create_directory_symlink(checkout(), "scifuzz");
  const fs::path cmake = write("path/cmake", R"(#!/bin/sh
    case "$*" in *oss_fuzz_hdf4) exit 1 ;; --install*) : >"$OUT/$6" ;; esac)");
  fs::permissions(cmake, fs::perms::owner_all);
  const auto build = [&](const std::string& arguments) {
    return run({"sh", "-c",
                R"(PATH="$PWD/path:$PATH" SRC="$PWD" WORK=work OUT=out SANITIZER=address \
                   LIB_FUZZING_ENGINE=engine scifuzz/oss-fuzz/build.sh )" +
                    arguments});
  };
  EXPECT_EQ(build("netcdf=tree hdf5=other").status, 0);
  EXPECT_EQ(files_in("out"), std::vector<fs::path>{"out/netcdf"});
  EXPECT_EQ(build("hdf4=tree").status, 1);
  EXPECT_EQ(build("hdf6=tree").status, 2);

  const Ended all = build("");
  EXPECT_EQ(all.status, 0);
  EXPECT_THAT(all.errors, HasSubstr("hdf4 did not build"));
  EXPECT_THAT(content_of("out/scifuzz-failures.txt"), HasSubstr("hdf4"));
  EXPECT_TRUE(fs::exists("out/thinc") && fs::exists("out/lagraph") && !fs::exists("out/hdf4"));
}

TEST_F(Services, ACrashThatNeedsTheirLimitOnAllocationsIsTheOneThatReplays) {
  // Where the allocation succeeds, it goes on to another crash.
  const fs::path input = write("clusterfuzz-testcase", "<unchecked><quit>");
  const auto signature = [&](const char* target) -> std::string {
    return planted({"run", "--json", "--target", target, input}).json().at(0)["signature"];
  };
  EXPECT_EQ(signature("planted"), "exit-0");
  EXPECT_THAT(signature("planted_fuzzer"), HasSubstr("unchecked_allocation"));
  ASSERT_EQ(planted({"minimize", "--target", "planted_fuzzer", input, "-o", "small"}).status, 0);
  EXPECT_EQ(content_of("small"), "<unchecked>");
}

}  // namespace
}  // namespace scifuzz::test
