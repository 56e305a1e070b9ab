// `view`, `dump` and `check` give the values that a file has, or say why they give none.
#include <netcdf.h>

#include <array>

#include "generate/hdf5/builder.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using namespace seeds;

class TrueValues : public InFolder {
 protected:
  static void write_source(const std::string& name) {
    seed(name, {}, [](hid_t file) { counting_dataset(file, "part", H5T_STD_I32LE, space({3})); });
  }

  static void add_virtual(hid_t file, const char* source_file, const char* source) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    const int fill = -1;
    H5Pset_fill_value(*creation, H5T_NATIVE_INT, &fill);
    H5Pset_virtual(*creation, *space({3}), source_file, source, *space({3}));
    empty_dataset(file, "joined", H5T_STD_I32LE, space({3}), creation);
  }

  // folder/direct.h5 maps the source itself, and folder/linked.h5 through an external link.
  static void write_virtual_files(const char* source) {
    fs::create_directory("folder");
    seed("folder/direct", {}, [&](hid_t file) { add_virtual(file, source, "part"); });
    seed("folder/linked", {}, [&](hid_t file) {
      H5Lcreate_external(source, "part", file, "link", H5P_DEFAULT, H5P_DEFAULT);
      add_virtual(file, ".", "link");
    });
  }

  void expect_no_values(const std::string& source) {
    write_virtual_files(source.c_str());
    const Ended viewed = repro({"view", "folder/direct.h5"});
    EXPECT_THAT(viewed.output, Not(HasSubstr("X\t"))) << source;
    EXPECT_THAT(viewed.errors,
                HasSubstr("/joined: no values: its values are in other files, and " + source));
    for (const char* file : {"folder/direct.h5", "folder/linked.h5"}) {
      const std::string dump = repro({"dump", file}).output;
      EXPECT_THAT(dump, HasSubstr("DATASET /joined (3)\nNOT SHOWN: ")) << source;
      EXPECT_THAT(dump, Not(HasSubstr("\n0: "))) << source;
    }
  }
};

TEST_F(TrueValues, ASourceInTheFilesFolderIsRead) {
  write_virtual_files("source.h5");
  write_source("folder/source");
  for (const char* file : {"folder/direct.h5", "folder/linked.h5"}) {
    EXPECT_THAT(repro({"view", file}).output, HasSubstr("X\t/\tjoined\t0.0 1.0 2.0\n")) << file;
    EXPECT_THAT(repro({"dump", file}).output, HasSubstr("DATASET /joined (3)\n0: 0, 1, 2\n"))
        << file;
    EXPECT_EQ(repro({"check", file}).status, 0) << file;
  }
  EXPECT_THAT(repro({"dump", "folder/linked.h5"}).output,
              HasSubstr("DATASET /link (3)\n0: 0, 1, 2\n"));
}

TEST_F(TrueValues, ASourceThatIsMissingOrElsewhereGivesNoFillValues) {
  write_source("outside");
  expect_no_values("absent.h5");
  expect_no_values("../outside.h5");
  expect_no_values(fs::absolute("outside.h5"));
  fs::create_symlink("../outside.h5", "folder/link.h5");
  expect_no_values("link.h5");
}

TEST_F(TrueValues, FilesThatLinkToEachOtherAreDumpedOnce) {
  for (const auto& names : {std::pair{"a", "b.h5"}, {"b", "a.h5"}}) {
    seed(names.first, {}, [&](hid_t file) {
      counting_dataset(file, "d", H5T_STD_I8LE, space({1}));
      H5Lcreate_external(names.second, "/", file, "other", H5P_DEFAULT, H5P_DEFAULT);
    });
  }
  EXPECT_EQ(repro({"dump", "a.h5"}).output, "DATASET /d (1)\n0: 0\nDATASET /other/d (1)\n0: 0\n");
}

TEST_F(TrueValues, WhatWasNeverWrittenAndHasNoFillValueIsNoZero) {
  int file = 0;
  int axis = 0;
  int id = 0;
  const std::size_t chunk = 2;
  const std::size_t first = 0;
  const std::array values{5, 6};
  nc_create("gaps.nc", NC_NETCDF4, &file);
  nc_def_dim(file, "x", 4, &axis);
  for (const char* name : {"never", "partly"}) {
    nc_def_var(file, name, NC_INT, 1, &axis, &id);
    nc_def_var_fill(file, id, 1, nullptr);
  }
  nc_def_var_chunking(file, id, NC_CHUNKED, &chunk);
  nc_put_vara_int(file, id, &first, &chunk, values.data());
  ASSERT_EQ(nc_close(file), NC_NOERR);
  const Ended viewed = repro({"view", "gaps.nc"});
  EXPECT_THAT(viewed.output, Not(HasSubstr("X\t")));
  EXPECT_THAT(viewed.errors, HasSubstr("/never: no values: it is never written"));
  EXPECT_THAT(viewed.errors, HasSubstr("/partly: no values: some are never written"));
  const std::string dump = repro({"dump", "gaps.nc"}).output;
  EXPECT_THAT(dump, HasSubstr("/never (4)\nNOT SHOWN: it is never written"));
  EXPECT_THAT(dump, HasSubstr("/partly (4)\n0: 5, 6, ?, ?\nNOT SHOWN: each ? is never written"));
}

TEST_F(TrueValues, AVariableWithoutAFillValueIsNotPaddedToItsDimension) {
  int file = 0;
  int axis = 0;
  int id = 0;
  const std::size_t second = 1;
  const int value = 5;
  nc_create("short.nc", NC_NETCDF4, &file);
  nc_def_dim(file, "t", NC_UNLIMITED, &axis);
  nc_def_var(file, "short", NC_INT, 1, &axis, &id);
  nc_def_var_fill(file, id, 1, nullptr);
  nc_def_var(file, "long", NC_INT, 1, &axis, &id);
  nc_put_var1_int(file, id, &second, &value);
  ASSERT_EQ(nc_close(file), NC_NOERR);
  const Ended viewed = repro({"view", "short.nc"});
  EXPECT_THAT(viewed.output, Not(HasSubstr("X\t/\tshort")));
  EXPECT_THAT(viewed.errors, HasSubstr("/short: no values: some are never written"));
}

TEST_F(TrueValues, ViewNamesTheLinkThatItCannotFollowAndCheckNeedsMoreThanAttributes) {
  write_virtual_files("absent.h5");
  EXPECT_THAT(repro({"view", "folder/linked.h5"}).errors, HasSubstr("/link: the link leads to"));
  seed("described", {}, [](hid_t file) {
    add_virtual(file, "absent.h5", "part");
    const int value = 1;
    attribute(file, "version", H5T_NATIVE_INT, space({1}), &value);
  });
  EXPECT_EQ(repro({"check", "described.h5"}).status, 2);
}

TEST_F(TrueValues, ZerosThatAreOnlyTheLibrarysDefaultGetARemark) {
  seed("file", {}, [](hid_t file) {
    empty_dataset(file, "never", H5T_STD_I32LE, space({3}), properties(H5P_DATASET_CREATE));
    counting_dataset(file, "written", H5T_STD_I32LE, space({3}));
  });
  for (const char* verb : {"view", "dump"}) {
    const std::string errors = repro({verb, "file.h5"}).errors;
    EXPECT_THAT(errors, HasSubstr("/never: it sets no fill value")) << verb;
    EXPECT_THAT(errors, Not(HasSubstr("/written"))) << verb;
  }
}

TEST_F(TrueValues, WhatATruncatedClassicFileLacksIsNoZero) {
  const std::string whole = content_of(checkout() / "seeds/netcdf3/cdf1_single_record_variable.nc");
  const Ended ended = repro({"view", write("cut.nc", whole.substr(0, whole.size() - 5))});
  EXPECT_THAT(ended.output, Not(HasSubstr("X\t")));
  EXPECT_THAT(ended.errors, HasSubstr("no values: the file ends before they do"));
}

TEST_F(TrueValues, CheckReadsAttributesAndEveryVerbNamesTheOneThatFails) {
  seed("file", {}, [](hid_t file) {
    const Handle text{H5Tcopy(H5T_C_S1)};
    H5Tset_size(*text, H5T_VARIABLE);
    const char* units = "metres";
    attribute(*group(file, "g"), "units", *text, space({1}), &units);
  });
  EXPECT_GT(repro({"check", "--json", "file.h5"}).json().at(0)["comparisons"], 0);
  std::string content = content_of("file.h5");
  write("file.h5", content.replace(content.find("GCOL"), 4, "gone"));
  for (const std::string verb : {"check", "dump", "run"}) {
    const Ended ended = repro({verb, "file.h5"});
    EXPECT_THAT(ended.output + ended.errors,
                HasSubstr("/g@units: bad global heap collection signature"))
        << verb;
  }
}

TEST_F(TrueValues, EveryVerbSaysWhyAFileIsRefused) {
  const std::string whole = content_of(checkout() / "seeds/netcdf4/groups.nc");
  write("cut.nc", whole.substr(0, whole.size() / 2));
  for (Words command : {Words{"run"},
                        {"run", "--json"},
                        {"check"},
                        {"dump"},
                        {"view"},
                        {"stress"},
                        {"minimize", "-o", "out", "--target", "hdf5"},
                        {"diff", "--reader", "true {}"}}) {
    command.emplace_back("cut.nc");
    const Ended ended = repro(command);
    EXPECT_THAT(ended.output + ended.errors, HasSubstr("truncated file: eof")) << command[0];
  }
}

TEST_F(TrueValues, AFileThatIsTooDeepSaysSo) {
  seed("deep", {}, [](hid_t file) {
    Handle parent = group(file, "g");
    for (int depth = 0; depth < 40; ++depth) parent = group(*parent, "g");
  });
  EXPECT_THAT(repro({"run", "deep.h5"}).output,
              HasSubstr("skipped: what lies more than 32 groups deep"));
}

TEST_F(TrueValues, CheckSaysWhatItHadNoTimeForAndReportsNoTimeout) {
  seed("many", {Format::latest}, [](hid_t file) {
    for (int number = 0; number < 6000; ++number)
      counting_dataset(file, std::to_string(number), H5T_STD_I8LE, space({2}));
  });
  const Json result = repro({"check", "--json", "--timeout", "3", "many.h5"}).json().at(0);
  EXPECT_EQ(result["verdict"], "ok");
  EXPECT_GT(result["comparisons"], 0);
}

}  // namespace

}  // namespace scifuzz::test
