// No verb overwrites what it should not, and names come through as they are.
#include <sys/stat.h>

#include <random>

#include "io/json.h"
#include "io/text.h"
#include "program.h"

namespace scifuzz::test {
namespace {

class Outputs : public InFolder {
 protected:
  Outputs() {
    setenv("XDG_STATE_HOME", fs::absolute("../state").c_str(), 1);
    for (const char* name : {"a.nc", "b.nc"}) write(name, data);
  }

  Ended audit(Words arguments) {
    arguments.insert(arguments.begin(), {"audit", "--bin", bin()});
    return repro(arguments);
  }

  static void expect_refusal(const Ended& ended, const std::string& cause) {
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(cause));
  }

  const std::string data = content_of(checkout() / "conformance/netcdf3/type_int16.nc");
};

TEST_F(Outputs, AFileThatIsNotOursIsReplacedOnlyByForce) {
  const std::string feature = "type_int16";
  const std::string failing = checkout() / "repro/cases/netcdf3-crash-NC3_inq_dim/input";
  for (Words command :
       std::vector<Words>{{"audit", "--bin", bin(), "b.nc", "--csv"},
                          {"test", "--no-seeds", "netcdf3-crash-NC3_inq_dim", "--junit"},
                          {"conform", "--format", "netcdf3", feature, "--junit"},
                          {"conform", "--format", "netcdf3", feature, "--html"},
                          {"minimize", failing, "-o"},
                          {"explain", failing, "-o"}}) {
    const bool knows_its_own = command.back() != "-o";
    command.push_back(write("a.nc", data));
    expect_refusal(repro(command), "--force");
    EXPECT_EQ(content_of("a.nc"), data);
    command.emplace_back("--force");
    EXPECT_EQ(repro(command).status, 0) << command[0];
    EXPECT_NE(content_of("a.nc"), data);
    command.pop_back();
    EXPECT_EQ(repro(command).status, knows_its_own ? 0 : 2) << command[0];
    write("a.nc", "");
    EXPECT_EQ(repro(command).status, 0) << command[0];
  }
}

TEST_F(Outputs, NotEvenForceReplacesAnInputUnderAnyName) {
  fs::create_symlink("a.nc", "soft");
  fs::create_hard_link("a.nc", "hard");
  for (const char* name : {"a.nc", "soft", "hard"}) {
    expect_refusal(audit({"a.nc", "--force", "--csv", name}), "part of what is audited");
    expect_refusal(repro({"minimize", "a.nc", "--force", "-o", name}), "must be kept");
    expect_refusal(repro({"explain", "b.nc", "--ancestor", "a.nc", "--force", "-o", name}),
                   "must be kept");
  }
  expect_refusal(audit({"--list", write("list", "a.nc\n"), "--force", "--csv", "list"}),
                 "must be kept");
  EXPECT_EQ(content_of("a.nc") + content_of("list"), data + "a.nc\n");
}

TEST_F(Outputs, NorAFindingsOwnFile) {
  write("finding/finding.json", "{}");
  for (const char* verb : {"minimize", "explain"}) {
    for (const fs::path& file : {write("finding/original", data), fs::path("finding/mended")})
      expect_refusal(repro({verb, "a.nc", "--force", "-o", file}), "belongs to a finding");
  }
  EXPECT_EQ(content_of("finding/original"), data);
}

TEST_F(Outputs, APipeTakesAnything) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  const pid_t reader = start({"cat", "pipe"});
  EXPECT_EQ(repro({"conform", "--format", "netcdf3", "type_int16", "--junit", "pipe"}).status, 0);
  EXPECT_THAT(finish(reader).output, HasSubstr("<testsuite"));
}

TEST_F(Outputs, WhatIsNoListOfFailuresIsNotUpdated) {
  const Ended ended = repro({"conform", "--format", "netcdf3", "type_int16", "--update",
                             "--expected-failures", write("notes", "my notes\r\n")});
  expect_refusal(ended, "no feature 'my'");
  EXPECT_EQ(content_of("notes"), "my notes\r\n");
}

TEST_F(Outputs, ANameThatIsNotUtf8Survives) {
  const Ended ended = audit({write("gr\xf6\xdf é.nc", data), "--json", "--csv", "rows.csv"});
  EXPECT_THAT(ended.output, HasSubstr(R"("gr\udcf6\udcdf \u00e9.nc")"));
  EXPECT_THAT(content_of("rows.csv"), HasSubstr("gr\xf6\xdf é.nc"));
  EXPECT_EQ(repro::json_line_of({{"file", "\\udbff\\udf80 \U0010ff80"}, {"object", "\xff"}}),
            R"({"file":"\\udbff\\udf80 \udcf4\udc8f\udcbe\udc80","object":"\ufffd"})"
            "\n");
}

TEST_F(Outputs, AShellTakesEveryPrintedWordBack) {
  std::mt19937 random{1};
  const std::string letters =
      "a '\\\"$`\n\t\x1b\xc3\xa9\xed\xa0\x80\xff"
      "0f";
  std::string script = "printf '%s/'";
  std::string expected;
  for (int count = 0; count < 300; ++count) {
    std::string word(random() % 7, ' ');
    for (char& letter : word) letter = letters[random() % letters.size()];
    script += ' ' + repro::shell_word(word);
    expected += word + '/';
  }
  EXPECT_EQ(run({"bash", write("script", script)}).output, expected);
  EXPECT_EQ(run({"iconv", "-f", "UTF-8", "-t", "UTF-8", "script"}).status, 0);
}

}  // namespace
}  // namespace scifuzz::test
