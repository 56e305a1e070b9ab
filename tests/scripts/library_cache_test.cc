// Fetching and building into the cache, on a tiny library in a local git repository.
#include "program.h"

namespace scifuzz::test {
namespace {

class LibraryCache : public InFolder {
 protected:
  LibraryCache() {
    write("upstream/tiny.c",
          "#ifdef BROKEN\n#error broken\n#endif\nint tiny(void) { return 1; }\n");
    write("upstream/tiny.h", "\n#define TINY_HAS_ZLIB 1\n");
    write("upstream/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
      project(tiny C)
      add_library(tiny tiny.c)
      install(TARGETS tiny)
      install(FILES tiny.h DESTINATION include))");
    EXPECT_EQ(run({"sh", "-c",
                   "cd upstream && git init -q && git add . && "
                   "git -c user.name=t -c user.email=t@example.invalid commit -qm t && git tag v1"})
                  .status,
              0);
    write("project/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
      project(user NONE)
      include("${CHECKOUT}/cmake/libraries/Sets.cmake")
      include("${CHECKOUT}/cmake/libraries/Cached.cmake")
      set(SCIFUZZ_LIBS pinned)
      set(SCIFUZZ_CACHE "${CMAKE_SOURCE_DIR}/../cache")
      set(SCIFUZZ_LIBRARY_COMPILER clang)
      scifuzz_pin(pinned tiny VERSION 1 GIT "file://${CMAKE_SOURCE_DIR}/../upstream" TAG ${TAG}
        COMMIT ${COMMIT} SHA256 0123456789abcdef)
      scifuzz_add_library(tiny ARCHIVES libtiny.a FEATURE_HEADER tiny.h FEATURES_ON ${FEATURE}))");
  }

  Ended build(const Words& options = {}) {
    Words configure{"cmake",
                    "-G",
                    "Ninja",
                    "-S",
                    "project",
                    "-B",
                    "build",
                    "-DTAG=v1",
                    "-DFEATURE=TINY_HAS_ZLIB",
                    "-DCHECKOUT=" + checkout().string()};
    configure.insert(configure.end(), options.begin(), options.end());
    const Ended configured = run(configure);
    EXPECT_EQ(configured.status, 0) << configured.errors;
    return run({"cmake", "--build", "build", "--target", "build_tiny"});
  }

  static std::vector<fs::path> finished_builds() {
    std::vector<fs::path> builds = files_in("cache/builds");
    std::erase_if(builds, [](const fs::path& path) { return !fs::exists(path / "finished"); });
    return builds;
  }
};

TEST_F(LibraryCache, BuildsOnceForEachSetOfFlags) {
  const Ended first = build();
  ASSERT_EQ(first.status, 0) << first.errors;
  EXPECT_THAT(first.output, HasSubstr("cloning v1"));
  EXPECT_THAT(first.output, HasSubstr("nothing verifies it"));
  EXPECT_THAT(build().output, Not(HasSubstr("configuring")));
  EXPECT_THAT(build({"-DSCIFUZZ_CODE_FLAGS=-O1"}).output, HasSubstr("configuring"));
  EXPECT_EQ(finished_builds().size(), 2);
}

TEST_F(LibraryCache, ALibraryThatRepeatsItsFlagsGetsLlvmsOptionsOnce) {
  write("upstream/CMakeLists.txt",
        content_of("upstream/CMakeLists.txt") + "\nset(CMAKE_C_FLAGS ${CMAKE_C_FLAGS_RELEASE})");
  const Ended ended = build(
      {"-DSCIFUZZ_TINY_SRC=" + fs::absolute("upstream").string(),
       "-DSCIFUZZ_LIBRARY_FLAGS=-fprofile-instr-generate -mllvm -runtime-counter-relocation"});
  ASSERT_EQ(ended.status, 0) << ended.output;
  EXPECT_THAT(run({"nm", "build/libraries/tiny/libtiny.a"}).output,
              HasSubstr("profile_counter_bias"));
}

TEST_F(LibraryCache, AnInterruptedDownloadIsNotUsed) {
  write("cache/downloads/tiny-1.tar", "the first half");
  write("cache/sources/tiny-1-01234567.partial/tree/CMakeLists.txt", "the first half");
  EXPECT_EQ(build().status, 0);
}

TEST_F(LibraryCache, AnInterruptedBuildIsNotUsed) {
  build();
  const fs::path prefix = finished_builds().at(0);
  fs::remove(prefix / "finished");
  write(prefix / "lib/libtiny.a", "the first half");
  EXPECT_EQ(build().status, 0);
  EXPECT_THAT(content_of("build/libraries/tiny/libtiny.a"), StartsWith("!<arch>"));
}

TEST_F(LibraryCache, AFailureNamesItsCauseAndFinishesNothing) {
  EXPECT_THAT(build({"-DTAG=v2"}).errors, HasSubstr("TINY_SRC"));
  EXPECT_THAT(build({"-DFEATURE=TINY_HAS_SZIP"}).errors, HasSubstr("without TINY_HAS_SZIP"));
  EXPECT_THAT(build({"-DSCIFUZZ_CODE_FLAGS=-DBROKEN"}).output, HasSubstr("error broken"));
  EXPECT_TRUE(finished_builds().empty());
}

TEST_F(LibraryCache, ATreeThatNeedsANewerCMakeGetsTheOneInTheCache) {
  std::string project = content_of("upstream/CMakeLists.txt");
  write("upstream/CMakeLists.txt", project.replace(project.find("3.25"), 4, "99.1"));
  // It stands in for a CMake that takes such a tree.
  const fs::path newer = write("cache/cmake/bin/cmake", R"(#!/bin/sh
    [ "$1" != --version ] || exec echo cmake version 99.2.0
    sed -i s/99.1/3.25/ "$(dirname "$0")/../../../upstream/CMakeLists.txt"
    exec cmake "$@")");
  fs::permissions(newer, fs::perms::owner_all);
  const Ended ended = build({"-DSCIFUZZ_TINY_SRC=" + fs::absolute("upstream").string()});
  EXPECT_EQ(ended.status, 0) << ended.output << ended.errors;
  EXPECT_EQ(finished_builds().size(), 1);
}

TEST_F(LibraryCache, AnEditToOnesOwnTreeIsRebuilt) {
  const Words own_tree{"-DSCIFUZZ_TINY_SRC=" + fs::absolute("upstream").string()};
  ASSERT_EQ(build(own_tree).status, 0);
  write("upstream/tiny.c", "int mended_function(void) { return 2; }\n");
  EXPECT_THAT(build(own_tree).output, Not(HasSubstr("configuring")));
  EXPECT_THAT(content_of("build/libraries/tiny/libtiny.a"), HasSubstr("mended_function"));
}

TEST_F(LibraryCache, APinnedCommitIsBuiltWhereverItsTagHasMoved) {
  const std::string pinned = run({"git", "-C", "upstream", "rev-parse", "v1"}).output.substr(0, 40);
  write("upstream/tiny.c", "int slipped_in;\n");
  ASSERT_EQ(run({"sh", "-c",
                 "cd upstream && git -c user.name=t -c user.email=t@example.invalid commit -qam t "
                 "&& git tag -f v1"})
                .status,
            0);
  EXPECT_THAT(build({"-DCOMMIT=" + std::string(40, 'a')}).errors, HasSubstr("could be fetched"));
  const Ended ended = build({"-DCOMMIT=" + pinned});
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, Not(HasSubstr("nothing verifies")));
  EXPECT_THAT(content_of("build/libraries/tiny/libtiny.a"), Not(HasSubstr("slipped_in")));
}

TEST_F(LibraryCache, ATreeThatAllowsAnAncientCMakeBuilds) {
  std::string project = content_of("upstream/CMakeLists.txt");
  project.replace(project.find("3.25"), 4, "2.4.4");
  write("upstream/CMakeLists.txt", project + "\ninstall(TARGETS tiny DESTINATION lib)");
  const Ended ended = build({"-DSCIFUZZ_TINY_SRC=" + fs::absolute("upstream").string()});
  EXPECT_EQ(ended.status, 0) << ended.output << ended.errors;
}

}  // namespace
}  // namespace scifuzz::test
