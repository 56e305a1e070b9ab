// `repro conform`.
#include <random>

#include "compare/comparator.h"
#include "compare/descriptions.h"
#include "io/text.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using repro::shell_word;
using State = repro::Judgement::State;

bool is_same(const std::string& expected, const std::string& found) {
  return repro::is_same_value(repro::parse_tree(expected), repro::parse_tree(found));
}

TEST(Spelling, EachValueMayBeSpelledInAnyOfItsWays) {
  for (const auto& [expected, found] : std::vector<std::pair<const char*, const char*>>{
           {"2.0", "2"},
           {"1", "true"},
           {R"({"number": "18446744073709551615"})", "18446744073709551615"},
           {"1.2345678901234567e19", "12345678901234567000"},
           {R"({"number": "-0"})", "-0.0"},
           {R"({"number": "NaN"})", R"({"number": "NaN"})"},
           {R"("é")", R"({"bytes": "C3A9"})"},
           {R"("a")", R"("a\u0000")"},
           {R"({"any": true})", "null"},
           {R"({"fields": {"any": 1.0}})", R"({"fields": {"any": 1}})"}}) {
    EXPECT_TRUE(is_same(expected, found)) << expected << ' ' << found;
  }
}

TEST(Spelling, WhatOnlyLooksAlikeDiffers) {
  for (const auto& [expected, found] : std::vector<std::pair<const char*, const char*>>{
           {R"({"number": "9007199254740993"})", "9007199254740992"},
           {R"({"number": "-0"})", "0"},
           {"0.0", "-0.0"},
           {"0", "null"},
           {"1", R"("1")"},
           {"0.10000000149011612", "0.1"},
           {R"({"number": "NaN"})", "null"},
           {R"({"bytes": "6100"})", R"("a")"},
           {R"("a")", R"("a ")"},
           {"[1]", "1"},
           {"[1]", "[1, 2]"},
           {"1", R"({"any": true})"},
           {R"({"fields": {"any": 1}})", R"({"fields": {"any": 2}})"},
           {R"({"fields": {"a": 1}})", R"({"fields": {"b": 1}})"},
           {R"({"reference": "/a"})", R"({"reference": null})"}}) {
    EXPECT_FALSE(is_same(expected, found)) << expected << ' ' << found;
  }
}

TEST(Description, AChangeToAnyPartOfAnExpectationIsWrong) {
  std::mt19937 random{1};
  for (const fs::path& folder : files_in(checkout() / "conformance")) {
    for (const fs::path& file : files_in(folder)) {
      if (file.extension() != ".json") continue;
      const std::string expected = content_of(file);
      ASSERT_EQ(repro::judge_description(expected, expected).state, State::right) << file;
      Json changed = Json::parse(expected);
      const Json leaves = changed["objects"].flatten();
      const auto leaf = std::next(leaves.begin(), static_cast<long>(random() % leaves.size()));
      changed["objects"][Json::json_pointer{leaf.key()}] = "changed";
      EXPECT_EQ(repro::judge_description(expected, changed.dump()).state, State::wrong)
          << file << leaf.key();
    }
  }
}

TEST(Description, WhatIsUnsupportedHidesOnlyItself) {
  const std::string expected = R"({"objects": {"/a": {}, "/a/b": {}, "/ab": {}}})";
  const auto state_of = [&](const std::string& objects) {
    return repro::judge_description(expected, R"({"objects": )" + objects + '}').state;
  };
  EXPECT_EQ(state_of(R"({"/a": {"unsupported": "no"}, "/ab": {}})"), State::unsupported);
  EXPECT_EQ(state_of(R"({"/a": {"unsupported": "no"}})"), State::wrong);
  EXPECT_EQ(state_of(R"({"/a": {}, "/a/b": {}, "/ab": {}, "/more": {}})"), State::wrong);
  EXPECT_EQ(state_of(std::string(100'000, '[') + std::string(100'000, ']')), State::wrong);
}

class Conform : public InFolder {
 protected:
  // It prints the expectation through a filter.
  static std::string reader(const std::string& filter,
                            const std::string& folder = checkout() / "conformance/hdf5") {
    return "sh -c " + shell_word(R"(cat "$0/$(basename "$1" .h5).json" | )" + filter) + ' ' +
           shell_word(folder) + " {}";
  }

  Ended conform(Words arguments) {
    arguments.insert(arguments.begin(), {"conform", "--format", "hdf5"});
    return repro(arguments);
  }

  static std::map<std::string, std::string> states(const Ended& ended) {
    std::map<std::string, std::string> all;
    for (const Json& row : ended.json()) all[row["feature"]] = row["state"];
    return all;
  }
};

TEST_F(Conform, TheLibrariesReadWhatWasWritten) {
  for (const char* format : {"hdf5", "netcdf3", "netcdf4", "grb"}) {
    const Ended ended = repro({"conform", "--json", "--format", format});
    EXPECT_GT(ended.json().size(), 30);
    for (const Json& row : ended.json()) EXPECT_EQ(row["state"], "right") << row;
    EXPECT_EQ(ended.status, 0);
  }
}

TEST_F(Conform, AnEverydayFeatureHasTheEverydaySuperblock) {
  for (const char* name : {"filter_gzip.h5", "type_compound.h5", "layout_chunked.h5"})
    EXPECT_EQ(content_of(checkout() / "conformance/hdf5" / name).at(8), 0) << name;
}

TEST_F(Conform, OneWrongElementFailsWithItsPlace) {
  EXPECT_EQ(conform({"--reader", reader("cat")}).status, 0);
  const Ended ended = conform({"--reader", reader("sed s/,17,/,18,/"), "filter_gzip"});
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.output, HasSubstr("/data[1,1] is 18, and should be 17"));
}

TEST_F(Conform, EachWayToFailHasItsState) {
  for (const auto& [filter, state, status] : std::vector<std::tuple<std::string, std::string, int>>{
           {"true", "wrong", 1},
           {"head -c 40", "wrong", 1},
           {"echo {\\ }", "wrong", 1},
           {"false", "refused", 1},
           {"kill -SEGV $$", "crash", 1},
           {"sleep 60", "timeout", 1},
           {R"(echo '{"unsupported": "no"}')", "unsupported", 2}}) {
    const Ended ended =
        conform({"--json", "--timeout", "1", "--reader", reader(filter), "type_int8"});
    EXPECT_EQ(ended.json().at(0)["state"], state) << filter;
    EXPECT_EQ(ended.status, status) << filter;
  }
}

TEST_F(Conform, AListOfExpectedFailuresNoticesEitherChange) {
  const auto gate = [&](const std::string& filter, const Words& more = {}) {
    Words arguments{"--reader", reader(filter), "--expected-failures",
                    "list",     "filter_gzip",  "type_int8"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return conform(arguments);
  };
  write("list", "\xef\xbb\xbf# known\r\n\r\n filter_gzip\twrong # one day\r\nshape_null\r\n");
  EXPECT_EQ(gate("sed s/,17,/,18,/").status, 0);
  EXPECT_EQ(gate("sed 's/,17,/,18,/;s/127/0/'").status, 1);
  const Ended mended = gate("cat");
  EXPECT_EQ(mended.status, 1);
  EXPECT_THAT(mended.output, HasSubstr("it is mended"));
  EXPECT_EQ(gate("sed s/127/0/", {"--update"}).status, 0);
  EXPECT_EQ(content_of("list"), "# known\n\nshape_null\ntype_int8 wrong\n");
  write("list", "filter_gzpi\n");
  EXPECT_THAT(gate("cat").errors, HasSubstr("line 1: there is no feature 'filter_gzpi'"));
}

TEST_F(Conform, ThePageSetsReadersSideBySideAndTheirWordsStayText) {
  conform({"--reader", reader("cat"), "--reader",
           reader(R"(echo '{"reader": "<b>", "unsupported": "<script>"}')"), "--html", "page",
           "--junit", "tests", "type_int8"});
  EXPECT_THAT(content_of("page"),
              testing::ContainsRegex(">right<.*>unsupported<small>&#60;script"));
  EXPECT_THAT(content_of("page") + content_of("tests"), Not(HasSubstr("<b>")));
  EXPECT_THAT(content_of("tests"), HasSubstr(R"(tests="2" failures="0" errors="0" skipped="1")"));
}

TEST_F(Conform, RandomFilesFollowTheSeedAndAreASuiteOfTheirOwn) {
  for (const char* format : {"hdf5", "netcdf3", "netcdf4", "grb"}) {
    for (const char* out : {"one", "two"})
      repro({"conform", "--format", format, "--random", "6", "--time", "0", "--reader", "true {}",
             "--out", out});
    ASSERT_EQ(files_in(fs::path("one") / format).size(), 12);
    const fs::path last = fs::path(format) / "random-1-6.json";
    EXPECT_EQ(content_of("one" / last), content_of("two" / last));
    EXPECT_EQ(repro({"conform", "--format", format, "--suite", "one"}).status, 0) << format;
  }
}

TEST_F(Conform, ARandomFileThatFailsIsShrunk) {
  // It refuses a file that has a variable, whose names all end so.
  const std::string picky = R"(sh -c '! grep -q "[0-9]v" "$0" && echo {\"unsupported\":1}' {})";
  const Ended ended = repro({"conform", "--json", "--format", "netcdf3", "--random", "3", "--time",
                             "200", "--out", "kept", "--reader", picky});
  EXPECT_EQ(ended.status, 1);
  const fs::path shrunk = files_in("kept/netcdf3").at(0);
  ASSERT_THAT(shrunk.string(), HasSubstr("-shrunk.json"));
  EXPECT_EQ(Json::parse(content_of(shrunk))["objects"].size(), 2);
  EXPECT_LT(fs::file_size(shrunk),
            fs::file_size(repro::replace_all(shrunk.string(), "-shrunk", "")));
}

TEST_F(Conform, ThePythonReadersAreRightOnWhatTheySupport) {
  if (readers_python().empty()) GTEST_SKIP() << "SCIFUZZ_PYTHON is not set";
  for (const auto& [format, name] : {std::pair{"hdf5", "h5py"},
                                     {"netcdf3", "netcdf4"},
                                     {"netcdf4", "netcdf4"},
                                     {"netcdf3", "scipy"},
                                     {"grb", "grb"}}) {
    const fs::path adapter =
        checkout() / "examples/readers" / ("conform_" + std::string(name) + ".py");
    const Ended ended = repro({"conform", "--json", "--persistent", "--format", format, "--reader",
                               shell_word(readers_python()) + ' ' + shell_word(adapter.string())});
    EXPECT_GT(ended.json().size(), 30) << ended.errors;
    for (const Json& row : ended.json()) {
      if (row["feature"] == "name_utf8" && std::string(name) == "scipy") continue;
      EXPECT_THAT(row["state"], testing::AnyOf("right", "unsupported")) << row;
    }
  }
}

TEST_F(Conform, TheJavaScriptReadersShowTheirKnownFaults) {
  const char* modules = std::getenv("SCIFUZZ_NODE_MODULES");
  if (modules == nullptr) GTEST_SKIP() << "SCIFUZZ_NODE_MODULES is not set";
  for (const fs::path& file : files_in(checkout() / "examples/readers")) {
    if (file.extension() == ".mjs") fs::copy(file, ".");
  }
  fs::create_directory_symlink(modules, "node_modules");
  for (const auto& [format, name, right, wrong] :
       {std::tuple{"hdf5", "jsfive", "filter_gzip", "fill_value_contiguous"},
        {"hdf5", "h5wasm", "type_compound", "type_int12"},
        {"netcdf3", "netcdfjs", "shape_matrix", "type_int8"}}) {
    const std::string command = "node conform_" + std::string(name) + ".mjs {}";
    EXPECT_THAT(
        states(repro({"conform", "--json", "--format", format, "--reader", command, right, wrong})),
        testing::UnorderedElementsAre(testing::Pair(right, "right"),
                                      testing::Pair(wrong, "wrong")));
  }
}

TEST_F(Conform, OnlyAReasonMeansUnsupportedAndAReaderMustGiveSomeValue) {
  for (const std::string unset : {"null", "false"}) {
    const std::string right = R"(sed 's/"values"/"unsupported":)" + unset + R"(,"values"/')";
    EXPECT_EQ(conform({"type_int16", "--reader", reader(right)}).status, 0);
    EXPECT_EQ(conform({"type_int16", "--reader", reader(right + R"( | sed 's/"values": *./&9,/')")})
                  .status,
              1);
  }
  const Ended ended = conform({"file_empty", "type_int16", "--reader",
                               reader(R"(sed 's/"values"/"unsupported":"no","values"/')")});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("gives no value"));
}

TEST(Description, ValuesInAnUnsupportedGroupAreNotCountedAsJudged) {
  const std::string file = R"({"objects": {"/g": {}, "/g/a": {"values": [1]}}})";
  EXPECT_TRUE(repro::judge_description(file, file).has_values);
  const std::string answer =
      R"({"objects": {"/g": {"unsupported": "groups"}, "/g/a": {"values": [2]}}})";
  EXPECT_FALSE(repro::judge_description(file, answer).has_values);
}

}  // namespace
}  // namespace scifuzz::test
