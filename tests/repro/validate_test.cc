// `repro validate`, its C library, and `conform --invalid`.
#include "formats/hdf5/map.h"
#include "io/files.h"
#include "program.h"

namespace scifuzz::test {
namespace {

class Validate : public InFolder {
 protected:
  static std::string seed(const std::string& name) {
    return content_of(checkout() / "seeds" / name);
  }

  static fs::path long_name() {
    return write("long name",
                 content_of(checkout() / "repro/cases/netcdf3-crash-NC3_inq_dim/input") +
                     std::string(1100, '\0'));
  }

  static std::string wide_fill_value() {
    std::string file = seed("netcdf3/cdf1_fill_value.nc");
    file[file.find("_FillValue") + 15] = 2;
    return file;
  }

  std::map<std::string, std::string> states(const Words& arguments, int status) {
    const Ended ended = repro(arguments);
    EXPECT_EQ(ended.status, status) << ended.errors;
    std::map<std::string, std::string> by_feature;
    for (const Json& row : ended.json()) by_feature[row["feature"]] = row["state"];
    return by_feature;
  }
};

TEST_F(Validate, SaysWhichRuleIsBrokenWhereAndWhatWasExpected) {
  const Ended ended = repro({"validate", "--json", long_name()});
  EXPECT_EQ(ended.status, 1);
  const Json row = ended.json().at(0);
  EXPECT_EQ(row["format"], "netcdf3");
  EXPECT_EQ(row["state"], "invalid");
  EXPECT_EQ(row["breaches"].at(0),
            Json::parse(R"({"rule": "netcdf3.name.length", "severity": "error",
      "says": "a name has at most 256 bytes", "structure": "dimension", "field": "name length",
      "offset": 16, "value": 1024, "expected": "at most 256"})"));
}

TEST_F(Validate, AToleratedRuleCountsOnlyWhenStrict) {
  write("é wide.NC4", wide_fill_value());
  const Ended lenient = repro({"validate", "--json", "é wide.NC4"});
  EXPECT_EQ(lenient.status, 0);
  EXPECT_EQ(lenient.json().at(0)["breaches"].at(0)["rule"], "netcdf3.fill_value.type");
  EXPECT_EQ(repro({"validate", "--strict", "é wide.NC4"}).status, 1);
}

TEST_F(Validate, WhatWasNotAllCheckedIsUnknown) {
  Buffer file = repro::read_file(checkout() / "seeds/hdf5/comment_old.h5");
  const FormatMap map = hdf5::map_file(file);
  for (const Field& field : map.fields) {
    if (field.role == hdf5::Part::message_type && map.get(file, field) == 13)
      map.set(file, field, 99);
  }
  map.repair_checksums(file);
  repro::write_file("newer.h5", file);
  for (const fs::path& path :
       {fs::path{"newer.h5"}, write("empty.nc", ""), write("page.nc", "<html>"),
        checkout() / "seeds/lagraph_set/several.lagraph"}) {
    const Ended ended =
        repro({"validate", "--json", path, checkout() / "seeds/hdf5/comment_old.h5"});
    EXPECT_EQ(ended.status, 2) << path;
    EXPECT_EQ(ended.json().at(0)["state"], "unknown");
    EXPECT_EQ(ended.json().at(1)["state"], "valid");
  }
  EXPECT_EQ(repro({"validate", "newer.h5", long_name()}).status, 1);
}

TEST_F(Validate, NamesTheFormatByContent) {
  for (const auto& [name, format] : {std::pair{"netcdf4/storage_deflate.nc", "netcdf4"},
                                     {"hdf5/user_block_new.h5", "hdf5"},
                                     {"hdf4/vgroup_cycle.hdf", "hdf4"},
                                     {"matrix_market/crlf.mtx", "matrix_market"}}) {
    EXPECT_EQ(repro({"validate", "--json", write("file", seed(name))}).json().at(0)["format"],
              format);
  }
}

// Reading its values would take the test far beyond its time.
TEST_F(Validate, ReadsOnlyTheMetadataOfAVastFile) {
  Buffer file = repro::read_file(checkout() / "seeds/hdf5/layout_contiguous_old.h5");
  const FormatMap map = hdf5::map_file(file);
  constexpr std::uint64_t times = 1ULL << 33;
  for (const Field& field : map.fields) {
    const bool grows = field.name.ends_with("extent") ? map.get(file, field) == 2
                                                      : field.role == hdf5::Part::stored_size;
    if (grows) map.set(file, field, map.get(file, field) * times);
  }
  const std::uint64_t size = map.pointers.at(0).target.offset + map.pointers[0].target.size * times;
  map.set(file, *map.end_of_file, size);
  repro::write_file("vast.h5", file);
  EXPECT_EQ(repro({"validate", "vast.h5"}).status, 1);
  std::error_code too_large;
  fs::resize_file("vast.h5", size, too_large);
  if (too_large) GTEST_SKIP() << "this file system has no room for it";
  EXPECT_EQ(repro({"validate", "vast.h5"}).status, 0);
}

TEST_F(Validate, RandomValidFilesAreValid) {
  for (const std::string format : {"hdf5", "netcdf3", "netcdf4", "grb"}) {
    repro({"conform", "--format", format, "--random", "25", "--keep-all", "--out", "kept", "--time",
           "0"});
    Words arguments{"validate"};
    for (const fs::path& path : files_in("kept/" + format)) {
      if (path.extension() != ".json") arguments.push_back(path);
    }
    const Ended ended = repro(arguments);
    EXPECT_THAT(ended.errors, HasSubstr("25 valid")) << ended.output;
  }
}

TEST_F(Validate, ItsCLibraryLinksWithOneLine) {
  ASSERT_EQ(
      run({"cmake", "--install", bin() / "..", "--component", "validate", "--prefix", "first"})
          .status,
      0);
  fs::rename("first", "moved");
  write("use.c", R"(
#include <scifuzz/validate.h>
#include <stdio.h>
static void tell(const struct scifuzz_breach* breach, void* out) {
  fprintf(out, "%s %d %s\n", breach->rule, (int)breach->offset, breach->expected);
}
int main(int count, char** words) {
  struct scifuzz_validation found = scifuzz_validate_file(words[1], count > 2, tell, stdout);
  printf("%s|%s", found.format, found.unchecked);
  return found.state;
})");
  ASSERT_EQ(run({"sh", "-c",
                 "clang -std=c99 -Wall -Werror use.c -o use $(PKG_CONFIG_PATH=moved/lib/pkgconfig "
                 "pkg-config --cflags --libs scifuzz-validate)"})
                .status,
            0);
  const Ended invalid = run({"./use", long_name()});
  EXPECT_EQ(invalid.status, 1);
  EXPECT_THAT(invalid.output, StartsWith("netcdf3.name.length 16 at most 256\n"));
  EXPECT_EQ(run({"./use", write("wide", wide_fill_value())}).status, 0);
  EXPECT_EQ(run({"./use", "wide", "strictly"}).status, 1);
  EXPECT_THAT(run({"./use", "absent"}).output, HasSubstr("No such file"));

  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(own C)\nfind_package(scifuzz-validate "
        "REQUIRED)\n"
        "add_executable(use use.c)\ntarget_link_libraries(use scifuzz::validate)\n");
  run({"cmake", "-G", "Ninja", "-B", "built", "-DCMAKE_C_COMPILER=clang",
       "-DCMAKE_PREFIX_PATH=" + fs::absolute("moved").string()});
  ASSERT_EQ(run({"ninja", "-C", "built"}).status, 0);
  EXPECT_EQ(run({"built/use", "absent"}).status, 2);
}

TEST_F(Validate, ConformScoresAReaderByRule) {
  const auto with = [&](const std::string& reader, int status, const Words& more = {}) {
    Words arguments{"conform", "--invalid", "--json", "--format", "netcdf3", "--reader", reader};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return states(arguments, status);
  };
  using testing::Each;
  using testing::Key;
  using testing::Pair;
  const auto strict = with('"' + (bin() / "repro").string() + "\" validate {}", 0);
  EXPECT_THAT(strict, Each(Pair(StartsWith("netcdf3."), "refused")));
  EXPECT_THAT(strict, testing::Contains(Key("netcdf3.name.length")));
  EXPECT_THAT(strict, Not(testing::Contains(Key("netcdf3.fill_value.type"))));
  EXPECT_FALSE(fs::exists("conformance-failures"));

  EXPECT_THAT(with("true {}", 1), Each(Pair(testing::_, "accepted")));
  EXPECT_EQ(files_in("conformance-failures/netcdf3").size(), strict.size());
  // To refuse everything is no merit.
  EXPECT_THAT(with("false {}", 2), Each(Pair(testing::_, "unsupported")));
  write("crashes", "kill -SEGV $$");
  EXPECT_THAT(with("sh crashes {}", 1, {"netcdf3.type"}),
              testing::ElementsAre(Pair("netcdf3.type", "crash")));

  with("true {}", 0, {"--expected-failures", "known", "--update"});
  EXPECT_THAT(content_of("known"), HasSubstr("netcdf3.type accepted\n"));
  with('"' + (bin() / "repro").string() + "\" validate {}", 1, {"--expected-failures", "known"});
}

TEST_F(Validate, ACampaignStartsWithAFileForEachRule) {
  repro({"fuzz", "netcdf3", "--time", "0.001"});
  EXPECT_THAT(repro({"validate", "campaign/corpus/netcdf3"}).output,
              HasSubstr("netcdf3.variable.unlimited"));
}

}  // namespace
}  // namespace scifuzz::test
