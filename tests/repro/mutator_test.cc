#include "mutate/mutator.h"

#include <set>

#include "builds/catalogue.h"
#include "formats/hdf5/frames.h"
#include "io/files.h"
#include "mutate/deflated_chunks.h"
#include "mutate/sweep.h"
#include "program.h"

namespace scifuzz::test {
namespace {

Buffer hdf5_seed(const std::string& name) {
  return repro::read_file(checkout() / "seeds/hdf5" / name);
}

const Field* field_named(const FormatMap& map, std::string_view structure, std::string_view name) {
  for (const Field& field : map.fields) {
    if (map.structures[field.structure].name == structure && field.name == name) return &field;
  }
  return nullptr;
}

using Mutants = InFolder;

TEST_F(Mutants, ASplicedMessageIsOneThatTheLibraryReads) {
  const Mapper mapper = repro::format_of("hdf5").map;
  for (const std::string age : {"old", "new"}) {
    const Buffer donor = hdf5_seed("attribute_compact_" + age + ".h5");
    int shown = 0;
    for (unsigned seed = 0; seed < 200 && shown == 0; ++seed) {
      Buffer file = hdf5_seed("layout_contiguous_" + age + ".h5");
      const FormatMap map = mapper(file);
      Random random{seed};
      map.splice(map, file, mapper(donor), donor, random);
      mapper(file).repair_checksums(file);
      if (field_named(mapper(file), "attribute message", "name") == nullptr) continue;
      repro::write_file("spliced.h5", file);
      const std::string dump = run({"h5dump", "spliced.h5"}).output;
      EXPECT_THAT(dump, HasSubstr("ATTRIBUTE \"a"));
      EXPECT_THAT(dump, HasSubstr("20, 21, 22, 23"));
      ++shown;
    }
    EXPECT_EQ(shown, 1) << age;
  }
}

TEST_F(Mutants, AMessageIsCutShortAtEachLengthWithinASoundFrame) {
  const Mapper mapper = repro::format_of("hdf5").map;
  const Buffer whole = hdf5_seed("layout_contiguous_new.h5");
  const FormatMap map = mapper(whole);
  const auto layout_size = [&](Bytes file) -> std::optional<std::uint64_t> {
    for (const hdf5::map::Frame& frame : hdf5::map::frames_of(mapper(file), file)) {
      if (frame.kind == hdf5::map::Message::layout) return frame.body.size;
    }
    return {};
  };
  const std::uint64_t full = layout_size(whole).value();
  std::set<std::uint64_t> sizes;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Buffer file = whole;
    Random random{seed};
    map.splice(map, file, map, whole, random);
    sizes.insert(layout_size(file).value_or(full));
  }
  EXPECT_EQ(sizes.size(), full + 1);
}

TEST_F(Mutants, AValueWithinADeflatedChunkChangesAndTheChunkStillInflates) {
  const Mapper mapper = repro::format_of("hdf5").map;
  for (const char* name : {"filter_deflate_old.h5", "filter_deflate_new.h5"}) {
    Buffer file = hdf5_seed(name);
    const std::size_t size = file.size();
    Random random{1};
    ASSERT_TRUE(mutate_deflated_chunk(mapper(file), file, random,
                                      [](std::span<std::uint8_t> room, std::size_t used) {
                                        std::fill_n(room.begin() + 4, 3, 0x11);
                                        return used;
                                      }));
    EXPECT_GT(file.size(), size);
    mapper(file).repair_checksums(file);
    repro::write_file("changed.h5", file);
    EXPECT_THAT(run({"h5dump", "changed.h5"}).output, HasSubstr(std::to_string(0x111111)));
  }
}

TEST_F(Mutants, TheSweepGivesEveryVariantOnceAndThenRemovesTheSeed) {
  const Mapper mapper = repro::format_of("hdf5").map;
  const Buffer seed = hdf5_seed("link_utf8.h5");
  write("unswept/seed", std::string(as_text(seed)));
  Sweep sweep{"unswept", mapper};
  Variants variants{mapper, seed};
  variants.plan_resizing();
  for (const Variant& variant : variants.all()) {
    ASSERT_TRUE(fs::exists("unswept/seed"));
    EXPECT_EQ(sweep.next(0, mebibyte).value_or(Buffer{}), variants.content(variant));
  }
  EXPECT_FALSE(sweep.next(0, seed.size()));
  EXPECT_FALSE(fs::exists("unswept/seed"));
}

TEST_F(Mutants, TheSweepGoesOnAfterARestart) {
  const Mapper mapper = repro::format_of("hdf5").map;
  const Buffer seed = hdf5_seed("link_utf8.h5");
  write("unswept/seed", std::string(as_text(seed)));
  Sweep first{"unswept", mapper};
  for (int done = 0; done < 130; ++done) first.next(0, seed.size());
  const Variants variants{mapper, seed};
  EXPECT_EQ((Sweep{"unswept", mapper}.next(0, seed.size())),
            variants.content(variants.all().at(128)));
}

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
      mutate(format_named(target), file, original, original.size() + 8, seed,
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
