// FITS, in each verb that has it from its map.
#include "auditing.h"
#include "validate/validation.h"

namespace scifuzz::test {
namespace {

class Fits : public Auditing {
 protected:
  static std::string seed(const std::string& name) {
    return content_of(checkout() / "seeds/cfitsio" / name);
  }

  static std::string with(std::string file, const std::string& keyword, const std::string& value) {
    return file.replace(file.rfind(keyword) + 30 - value.size(), value.size(), value);
  }
};

TEST_F(Fits, AuditPassesEachSeedAndNoCutOne) {
  const Rows whole_ones = rows({checkout() / "seeds/cfitsio"});
  EXPECT_EQ(whole_ones.size(), files_in(checkout() / "seeds/cfitsio").size());
  for (const auto& [name, row] : whole_ones) EXPECT_EQ(row["state"], "intact") << row;
  Random random{1};
  for (const fs::path& path : files_in(checkout() / "seeds/cfitsio")) {
    const std::string whole = content_of(path);
    const std::size_t size = 2 * random.below(whole.size() / 2) + 1;
    write("cut" / path.filename(), whole.substr(0, path.extension() == ".gz" ? 300 : size));
  }
  const Rows cut = rows({"cut"});
  EXPECT_EQ(cut.size(), files_in("cut").size());
  for (const auto& [name, row] : cut) EXPECT_NE(row["state"], "intact") << row;
}

TEST_F(Fits, AuditNamesWhatIsLost) {
  std::string changed = seed("checksums.fits");
  changed[2881] ^= 1;
  write("in/changed.fits", changed);
  write("in/edited.fits", seed("checksums.fits").replace(40, 1, "?"));
  write("in/zeroed.fits", seed("binary_numbers.fits").replace(2880, 2880, 2880, '\0'));
  write("in/half a header.FITS", seed("binary_numbers.fits").replace(3200, 512, 512, '\0'));
  std::string tile = seed("tiled_gzip.fits");
  tile[tile.find("\x1f\x8b", 5760) + 14] ^= 0x55;
  write("in/tile.fz", tile);
  const Rows all = rows({"in"});
  expect(all, "changed.fits", "damaged", "DATASUM is the sum of the data");
  expect(all, "edited.fits", "unverified", "CHECKSUM");
  expect(all, "zeroed.fits", "unverified", "only extensions follow");
  expect(all, "half a header.FITS", "damaged", "zeros");
  expect(all, "tile.fz", "damaged", "HDU 2 cannot be read");
}

TEST_F(Fits, ANameIsNeverTakenForTheLibrarysLanguage) {
  for (const char* name : {"a[1].fits", "a.fits(made.fits)", "mem:", "a+1", "-"})
    write(fs::path("in") / name, seed("image_int16.fits"));
  const Rows all = rows({"in"});
  EXPECT_EQ(all.size(), 5);
  for (const auto& [name, row] : all) EXPECT_EQ(row["state"], "intact") << row;
  const std::vector<Json> replayed = repro({"run", "--json", "in"}).json();
  EXPECT_EQ(replayed.size(), 5);
  for (const Json& row : replayed) EXPECT_EQ(row["verdict"], "ok");
  EXPECT_EQ(files_in("in").size(), 5);
}

TEST_F(Fits, ValidateAndExplainNameTheRuleAndTheKeyword) {
  const fs::path file = write("wide.fits", with(seed("binary_numbers.fits"), "NAXIS1  =", " 99"));
  const Json breach = repro({"validate", "--json", file}).json().at(0)["breaches"].at(0);
  EXPECT_EQ(breach["rule"], "fits.row.width");
  EXPECT_EQ(breach["value"], 99);
  EXPECT_EQ(repro({"explain", "--json", file}).json().at(0)["cause"].at(0)["rule"],
            "fits.row.width");
}

TEST_F(Fits, OddNumbersInAHeaderGetTheirRules) {
  std::string groups = with(with(seed("random_groups.fits"), "NAXIS   =", "1"), "PCOUNT  =", "0");
  groups.replace(groups.find("GCOUNT"), 6, "XCOUNT").resize(2880);
  for (const auto& [file, rule] :
       {std::pair{groups, "fits.data.within_file"},
        {with(seed("image_int8.fits"), "BITPIX  =", "80"), "fits.value.bitpix"}})
    EXPECT_EQ(validate(as_bytes(file)).breaches.at(0).rule->id, rule);
}

TEST_F(Fits, StressSeesAReaderTakeACutFile) {
  const Ended ended = repro({"stress", "--reader", "sh -c 'wc -c <\"$0\"' {}",
                             checkout() / "seeds/cfitsio/image_int8.fits"});
  EXPECT_EQ(ended.status, 1) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("a truncated file is accepted"));
}

}  // namespace
}  // namespace scifuzz::test
