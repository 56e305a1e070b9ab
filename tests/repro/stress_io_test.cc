// `repro stress --io`
#include <set>

#include "program.h"

namespace scifuzz::test {
namespace {

class StressIo : public InFolder {
 protected:
  void SetUp() override {
    if (stress(":").errors.find("no I/O can be intercepted here") != std::string::npos)
      GTEST_SKIP() << "this system has no notifications of seccomp";
  }

  // Of a shell script, with the file as $1 and the output as $2.
  Ended stress(const std::string& script, const fs::path& file = write("a {out} é.txt", "text\n"),
               Words more = {}) {
    write("script", script + '\n');
    more.insert(more.begin(), {"stress", "--io", "--json", "--reader", "sh script {} {out}", file});
    return repro(more);
  }

  static std::set<std::string> all(const char* key, const Ended& ended) {
    std::set<std::string> values;
    for (const Json& row : ended.json()) values.insert(row.value(key, ""));
    return values;
  }
};

TEST_F(StressIo, ClearsACommandThatReportsEachError) {
  const Ended ended = stress(R"(cp "$1" "$2")");
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(all("verdict", ended), testing::Contains("rejected"));
  EXPECT_THAT(all("variant", ended), testing::Contains(StartsWith("read 1 of")));
  EXPECT_THAT(all("variant", ended), testing::Contains(StartsWith("write 1 of")));
}

TEST_F(StressIo, FindsAScriptThatIgnoresThemAndKeepsWhatItWrote) {
  const Ended ended = stress(R"(sed p "$1" >"$2.part"; mv "$2.part" "$2")", write("a", "text\n"),
                             {"--out", "kept"});
  EXPECT_EQ(ended.status, 1) << ended.errors;
  EXPECT_THAT(
      all("signature", ended),
      testing::IsSupersetOf({"exit status 0 after a failed read, with another output file",
                             "exit status 0 after a failed write, with another output file"}));
  EXPECT_TRUE(fs::exists("kept/a-write-1-on/output"));
}

TEST_F(StressIo, ComparesStandardOutputAndSeesACrash) {
  EXPECT_THAT(all("signature", stress(R"(sed p "$1"; :)")),
              testing::Contains("exit status 0 after a failed read, with other standard output"));
  EXPECT_THAT(all("signature", stress(R"(cp "$1" "$2" || kill -SEGV $$)")),
              testing::Contains("SEGV"));
}

TEST_F(StressIo, ComparesAFileOfAKnownFormatByItsContent) {
  const fs::path seed = checkout() / "seeds/hdf5/superblock_0.h5";
  EXPECT_EQ(stress(R"(cp "$1" "$2" && date +%N >>"$2")", seed).status, 0);
  const Ended other =
      stress(R"(cp "$1" "$2" || cp ")" + (checkout() / "seeds/hdf5/layout_version_1.h5").string() +
                 R"(" "$2")",
             seed);
  EXPECT_EQ(other.status, 1) << other.errors;
  EXPECT_THAT(all("difference", other), testing::Contains(StartsWith("output.h5: /d")));
}

TEST_F(StressIo, NeverClearsWhatItCouldNotJudge) {
  for (const auto& [script, reason] :
       std::map<std::string, std::string>{{":", "no read of the input was intercepted"},
                                          {R"(cat "$1")", "no write of the output was intercepted"},
                                          {R"(cp "$1" "$2" && date +%N)", "do not agree"},
                                          {"exit 3", "must succeed"}}) {
    const Ended ended = stress(script);
    EXPECT_EQ(ended.status, 2) << script;
    EXPECT_THAT(ended.errors, HasSubstr(reason));
  }
  const Ended cut_short = stress(R"(cp "$1" "$2")", write("a", "text\n"), {"--time", "0.000001"});
  EXPECT_EQ(cut_short.status, 2);
  EXPECT_THAT(cut_short.errors, HasSubstr("not tried"));
  EXPECT_THAT(repro({"stress", "--io", "script"}).errors, HasSubstr("--io needs a --reader"));
}

}  // namespace
}  // namespace scifuzz::test
