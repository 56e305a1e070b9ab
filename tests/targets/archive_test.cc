// `repro view`, `dump`, `check` and `diff`, on the real libraries.
#include <netcdf.h>

#include <sstream>

#include "program.h"

namespace scifuzz::test {
namespace {

class Archive : public InFolder {
 protected:
  static fs::path seed(const std::string& name) { return checkout() / "seeds" / name; }

  // v(2, 2, unlimited) has 1 to 4 at the start of its rows, and w makes the rows longer.
  static fs::path short_of_an_inner_dimension() {
    int file = 0;
    std::array<int, 3> axes{};
    std::array<int, 2> variables{};
    const std::array<std::size_t, 3> start{};
    const std::array<std::size_t, 3> count{2, 2, 1};
    const std::array values{1, 2, 3, 4};
    const int fill = -1;
    nc_create("inner.nc", NC_NETCDF4, &file);
    nc_def_dim(file, "x", 2, axes.data());
    nc_def_dim(file, "y", 2, &axes[1]);
    nc_def_dim(file, "t", NC_UNLIMITED, &axes[2]);
    nc_def_var(file, "v", NC_INT, 3, axes.data(), variables.data());
    nc_def_var(file, "w", NC_INT, 1, &axes[2], &variables[1]);
    nc_def_var_chunking(file, variables[0], NC_CHUNKED, count.data());
    nc_def_var_fill(file, variables[0], NC_FILL, &fill);
    nc_put_vara_int(file, variables[0], start.data(), count.data(), values.data());
    nc_put_vara_int(file, variables[1], start.data(), count.data(), values.data());
    EXPECT_EQ(nc_close(file), NC_NOERR);
    return "inner.nc";
  }

  // A reader that prints this text, whatever the file.
  Ended diff_with(const std::string& view, const fs::path& file) {
    write("view.txt", view);
    return repro({"diff", "--reader", "sh -c 'cat view.txt' {}", file});
  }
};

TEST_F(Archive, ViewMatchesTheReferenceByteForByte) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no samples";
  const std::string expected = content_of(shared() / "samples/netcdf-view.tsv");
  fs::create_directory_symlink(shared() / "samples/netcdf", "netcdf");
  Words arguments{"view"};
  std::istringstream lines{expected};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("FILE\t")) arguments.push_back(line.substr(5));
  }
  EXPECT_TRUE(repro(arguments).output == expected);
}

TEST_F(Archive, ViewIsRightWhereAWholeReadIsNot) {
  const Ended ended = repro({"view", short_of_an_inner_dimension()});
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.output,
            "FILE\tinner.nc\nG\t/\nD\t/\tx\t2\t0\nD\t/\ty\t2\t0\nD\t/\tt\t2\t1\n"
            "V\t/\tv\tNC_INT\tx,y,t\t2,2,2\nV\t/\tw\tNC_INT\tt\t2\n"
            "X\t/\tv\t1.0 -1.0 2.0 -1.0 3.0 -1.0 4.0 -1.0\nX\t/\tw\t1.0 2.0\nEND\n");
}

TEST_F(Archive, ViewGoesOnAfterABadFileAndNoNameForgesALine) {
  int file = 0;
  int dimension = 0;
  nc_create("name.nc", NC_CLOBBER, &file);
  nc_def_dim(file, "a_END_b", 1, &dimension);
  nc_close(file);
  std::string forged = content_of("name.nc");
  forged.replace(forged.find("_END_"), 5, "\nEND\t");
  EXPECT_EQ(repro({"view", write("text.nc", "no such format"), write("name.nc", forged)}).output,
            "FILE\ttext.nc\nERROR\tNetCDF: Unknown file format\nEND\n"
            "FILE\tname.nc\nG\t/\nD\t/\ta\\x0aEND\\x09b\t1\t0\nEND\n");
}

TEST_F(Archive, DumpWrapsValuesUnderTheirIndexes) {
  EXPECT_EQ(repro({"dump", seed("hdf5/layout_contiguous_new.h5")}).output,
            "DATASET /d (2,3,4)\n"
            "0,0,0: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,\n"
            "1,2,1: 21, 22, 23\n");
  EXPECT_THAT(repro({"dump", seed("hdf5/attribute_compact_old.h5")}).output,
              HasSubstr("ATTRIBUTE /@a2 (scalar)\n0: 2\n"));
  EXPECT_THAT(repro({"dump", seed("hdf5/layout_external_new.h5")}).output,
              HasSubstr("NOT SHOWN: its values are in other files"));
  EXPECT_EQ(repro({"dump", write("text.h5", "no such format")}).status, 2);
}

TEST_F(Archive, DumpNamesAnObjectThatItCannotOpen) {
  std::string file = content_of(seed("hdf5/layout_contiguous_new.h5"));
  file.at(file.rfind("OHDR")) = 'x';
  const Ended ended = repro({"dump", write("damaged.h5", file)});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.output, HasSubstr("OBJECT /d\nNOT SHOWN: "));
}

TEST_F(Archive, CheckNamesTheCallsThatDisagree) {
  const Ended ended = repro({"check", short_of_an_inner_dimension()});
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.output, testing::ContainsRegex("/v: at \\(0,0,1\\), nc_get_vara .* gives -1, "
                                                   "and nc_get_vara .* gives 2"));
}

TEST_F(Archive, CheckRaisesNoFalseAlarm) {
  Words arguments{"check", "--json", seed("netcdf3")};
  if (fs::exists(shared())) arguments.push_back(shared() / "samples/hdf5");
  for (const fs::path& file : files_in(seed("hdf5"))) {
    const bool is_vast =
        file.stem() == "space_terabytes" || file.stem() == "reference_region_33_bits";
    if (!is_vast) arguments.push_back(file);
  }
  int comparisons = 0;
  for (const Json& result : repro(arguments).json()) {
    EXPECT_EQ(result["verdict"], "ok") << result;
    comparisons += result["comparisons"].get<int>();
  }
  EXPECT_GT(comparisons, 1000);
}

TEST_F(Archive, CheckDoesNotJudgeATruncatedFile) {
  const std::string whole = content_of(seed("netcdf3/cdf1_records.nc"));
  const Ended ended = repro({"check", write("cut.nc", whole.substr(0, whole.size() - 9))});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.output, HasSubstr("not judged on its values: it has "));
  EXPECT_THAT(ended.errors, HasSubstr("nothing was judged"));
}

TEST_F(Archive, DiffPointsAtTheFirstValueThatDiffers) {
  const fs::path file = short_of_an_inner_dimension();
  std::string view = repro({"view", file}).output;
  EXPECT_EQ(diff_with(view, file).status, 0);
  const Ended ended = diff_with(view.replace(view.find("3.0"), 3, "3.5"), file);
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.output,
              HasSubstr("/v[1,0,0]: a value differs: netCDF-C has 3.0, the reader 3.5"));
}

TEST_F(Archive, ScipyAgreesOnClassicFiles) {
  if (readers_python().empty()) GTEST_SKIP() << "SCIFUZZ_PYTHON is not set";
  const std::string reader = "'" + readers_python() + "' '" +
                             (checkout() / "examples/readers/view_scipy.py").string() + "' {}";
  const Ended ended = repro({"diff", "--reader", reader, seed("netcdf3/cdf1_records.nc")});
  EXPECT_EQ(ended.status, 0) << ended.output << ended.errors;
}

}  // namespace
}  // namespace scifuzz::test
