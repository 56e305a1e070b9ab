// What a user is told whose machine lacks something.
#include "program.h"

namespace scifuzz::test {
namespace {

// The check sees only the programs in path/, which has no package manager unless a test adds one.
class Prerequisites : public InFolder {
 protected:
  Prerequisites() {
    fs::create_directory("path");
    const Ended linked =
        run({"bash", "-c", R"sh(for name in bash cat dirname env grep head realpath \
      sed sort clang++ ld.lld llvm-symbolizer cmake make ninja git m4; do
        printf '#!/bin/sh\nexec "%s" "$@"\n' "$(command -v $name)" >path/$name && chmod +x path/$name
      done)sh"});
    EXPECT_EQ(linked.status, 0);
  }

  static void stand_in(const std::string& name, const std::string& script) {
    fs::permissions(write("path/" + name, "#!/bin/sh\n" + script), fs::perms::owner_all);
  }

  Ended check(const std::string& conda_prefix = {}) {
    return run({"env", "-u", "CXX", "CONDA_PREFIX=" + conda_prefix,
                "PATH=" + fs::absolute("path").string(), checkout() / "scripts/install-packages.sh",
                "build"});
  }
};

TEST_F(Prerequisites, ToolsFromAnywhereWillDo) {
  stand_in("dpkg-query", "true");  // It knows of no package.
  const Ended ended = check();
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.errors, "");
}

TEST_F(Prerequisites, WhatIsLackingIsNamedWithThatSystemsCommand) {
  fs::remove("path/ninja");
  stand_in("dnf", "false");
  const Ended ended = check();
  EXPECT_EQ(ended.status, 2);
  for (const char* part : {"lacks ninja.", "sudo dnf install ninja-build\n", "environment.yml"})
    EXPECT_THAT(ended.errors, HasSubstr(part));
  EXPECT_THAT(check(fs::current_path()).errors, HasSubstr("conda-forge ninja\n"));
}

TEST_F(Prerequisites, AMissingHeaderOrRuntimeIsNamed) {
  stand_in("clang++", "[ $1 != --version ] || echo clang version 19.1.7");
  const std::string errors = check().errors;
  for (const char* part : {"libFuzzer", "<zlib.h>", "<szlib.h>"})
    EXPECT_THAT(errors, HasSubstr(part));
}

TEST_F(Prerequisites, AToolThatIsTooOldLeadsToCondaAndInstallsNothing) {
  stand_in("cmake", "echo cmake version 3.22.1");
  stand_in("apt-get", ": >called");
  const Ended ended = check();
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("cmake 3.25 (this is 3.22)"));
  EXPECT_THAT(ended.errors, HasSubstr("environment.yml"));
  EXPECT_THAT(ended.errors, Not(HasSubstr("sudo")));
  EXPECT_FALSE(fs::exists("called"));
}

TEST_F(Prerequisites, TheCondaEnvironmentHasAllThatBuildingAndTestingNeed) {
  const Ended packages = run({"bash", "-c", R"sh(cat "$0"/{scripts,fuzzers/*}/packages.txt |
        while read -r _ purpose _ _ conda; do
          [[ $purpose != build && $purpose != test ]] || grep -qE "^  - $conda(>|$)" "$0/environment.yml" ||
            echo "$conda"
        done)sh",
                              checkout()});
  EXPECT_EQ(packages.output + packages.errors, "");
}

}  // namespace
}  // namespace scifuzz::test
