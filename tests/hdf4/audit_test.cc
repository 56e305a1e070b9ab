#include <numeric>

#include "auditing.h"

// HDF4 defines these too.
#undef FAIL
#undef SUCCEED

#include "formats/hdf4/map.h"
#include "hdf4/session.h"
#include "hdf4/walk.h"

namespace scifuzz::test {
namespace {

using Hdf4Audit = Auditing;

int32 add_dataset(int32 file, const std::string& name, bool is_deflated = false) {
  std::vector<int32> values(600);
  std::iota(values.begin(), values.end(), 1);
  int32 start = 0;
  auto length = static_cast<int32>(values.size());
  const int32 dataset = SDcreate(file, name.c_str(), DFNT_INT32, 1, &length);
  comp_info settings{};
  settings.deflate.level = 6;
  if (is_deflated) SDsetcompress(dataset, COMP_CODE_DEFLATE, &settings);
  SDwritedata(dataset, &start, nullptr, &length, values.data());
  return dataset;
}

TEST_F(Hdf4Audit, NoKilledWriterPasses) {
  expect_no_killed_writer_to_pass([](const char* path, const std::function<bool()>& goes_on) {
    int32 file = SDstart(path, DFACC_CREATE);
    for (int step = 0; step < 16 && goes_on(); ++step) {
      SDendaccess(add_dataset(file, "v" + std::to_string(step), step % 2 == 0));
      if (step % 6 != 5) continue;
      SDend(file);
      file = SDstart(path, DFACC_RDWR);
    }
    SDend(file);
  });
}

TEST_F(Hdf4Audit, NoZeroedObjectPasses) {
  expect_no_zeroed_object_to_pass(
      files_in(checkout() / "seeds/hdf4"), 100, [](const fs::path& path) {
        const std::string content = content_of(path);
        const hdf4::Session session{as_bytes(content)};
        std::string outline;
        hdf4::walk(session.path(), fuzzing_budget,
                   [&](const std::string& object, const std::string& /*array*/, Visit /*visit*/) {
                     outline += object + '\n';
                   });
        return outline;
      });
}

TEST_F(Hdf4Audit, DamageIsNamedByItsDatasetAndTheRestIsListed) {
  const int32 file = SDstart("sound.hdf", DFACC_CREATE);
  SDendaccess(add_dataset(file, "rain", true));
  SDendaccess(add_dataset(file, "snow"));
  SDend(file);
  std::string content = content_of("sound.hdf");
  for (const Structure& structure : hdf4::map_file(as_bytes(content)).structures) {
    if (structure.name == "compressed data") content[structure.end() - 1] ^= 1;
  }
  const Json row = rows({write("damaged.hdf", content)}).at("damaged.hdf");
  EXPECT_EQ(row["object"], "rain");
  EXPECT_EQ(row["readable"], Json::array({"snow"}));
}

TEST_F(Hdf4Audit, AConventionalAttributeMayHoldManyValues) {
  const int32 file = SDstart("many.hdf", DFACC_CREATE);
  const int32 dataset = add_dataset(file, "v");
  const std::vector<int32> values(36, 2);
  for (const char* name : {"scale_factor", "scale_factor_err", "add_offset", "add_offset_err",
                           "calibrated_nt", "valid_max", "valid_min", "_FillValue"})
    SDsetattr(dataset, name, DFNT_INT32, 36, values.data());
  SDendaccess(dataset);
  SDend(file);
  expect(rows({"many.hdf"}), "many.hdf", "intact");
  EXPECT_EQ(repro({"run", "many.hdf"}).status, 0);
}

}  // namespace
}  // namespace scifuzz::test
