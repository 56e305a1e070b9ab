#include "support/mutator.h"

#include <set>

#include "io/files.h"
#include "program.h"
#include "replay/formats.h"

namespace scifuzz::test {
namespace {

TEST(Mutator, ChangesFilesAndKeepsTheirChecksums) {
  for (const auto& [target, name] : {std::pair{"hdf5", "attribute_dense.h5"},
                                     {"netcdf4", "groups.nc"},
                                     {"grb_blob", "lz4_hyper.blob"}}) {
    const Buffer original = repro::read_file(checkout() / "seeds" / target / name);
    const Mapper mapper = repro::format_of(target).map;
    std::set<Buffer> mutants;
    int with_wrong_checksum = 0;
    for (unsigned seed = 0; seed < 500; ++seed) {
      Buffer file = original;
      mutate(mapper, file, original.size() + 8, seed,
             [&](std::span<std::uint8_t> room, std::size_t size) {
               room[seed % size] ^= 0x55;
               return room.size();
             });
      ASSERT_LE(file.size(), original.size() + 8);
      const FormatMap map = mapper(file);
      with_wrong_checksum += static_cast<int>(
          std::any_of(map.checksums.begin(), map.checksums.end(),
                      [&](const Checksum& checksum) { return !map.is_right(file, checksum); }));
      mutants.insert(file);
    }
    // Checksums that a mutation has made to overlap cannot all be right.
    EXPECT_LT(with_wrong_checksum, 10) << name;
    EXPECT_GT(mutants.size(), 250) << name;
  }
}

}  // namespace
}  // namespace scifuzz::test
