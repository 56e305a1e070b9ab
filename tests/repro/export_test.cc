// `repro export` in the frames of the libraries' own suites.
#include "program.h"

namespace scifuzz::test {
namespace {

class Export : public InFolder {
 protected:
  Json exported(const std::string& regression, const std::string& name) {
    const Ended ended = repro({"export", regression, "-o", "out", "--name", name, "--json"});
    EXPECT_EQ(ended.status, 0) << ended.errors;
    Json result = ended.json().at(0);
    EXPECT_EQ(result["trials"], (Json{{"debian13", "fails"}}));
    EXPECT_EQ(result["withhold"], "");
    return result;
  }
};

TEST_F(Export, ANetcdfTestComesWithItsFileOrWritesIt) {
  const Json reading = exported("netcdf3-crash-NC3_inq_dim", "Long name");
  EXPECT_EQ(reading["test"], "out/nc_test/tst_long_name.c");
  EXPECT_EQ(content_of(reading["data"]),
            content_of(checkout() / "repro/cases/netcdf3-crash-NC3_inq_dim/input"));
  EXPECT_THAT(content_of(reading["registration"]),
              HasSubstr("add_bin_test(nc_test tst_long_name)"));
  EXPECT_EQ(exported("netcdf4-strided-read-past-the-end", "strided")["data"], "");

  const Ended again =
      repro({"export", "netcdf3-crash-NC_check_vlen", "-o", "out", "--name", "long_name"});
  EXPECT_THAT(again.errors, HasSubstr("exists already"));
}

TEST_F(Export, AnHdf5TestComesWithItsFileOrWritesIt) {
  const Json reading = exported("hdf5-leak-H5O__dtype_decode_helper", "leak");
  EXPECT_EQ(reading["test"], "out/test/leak.c");
  EXPECT_EQ(reading["data"], "out/test/testfiles/leak.h5");
  EXPECT_THAT(content_of(exported("hdf5-only-chunk-freed", "freed")["test"]),
              HasSubstr("TESTING(\"freed\")"));
}

}  // namespace
}  // namespace scifuzz::test
