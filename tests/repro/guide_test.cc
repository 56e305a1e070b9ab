// What a campaign learns from its runs.
#include "mutate/guide.h"

#include <set>

#include "io/files.h"
#include "program.h"

namespace scifuzz::test {
namespace {

TEST(Parents, ASlowOrRefusedFileIsMutatedLessOftenAndStillSometimes) {
  using std::chrono::microseconds;
  const auto share_taken = [](bool opened, microseconds time) {
    Parents parents;
    Random random{1};
    parents.note_run(as_bytes("odd"), opened, time);
    for (const char* name : {"usual", "last"})
      parents.note_run(as_bytes(name), true, microseconds{1000});
    EXPECT_EQ(as_text(parents.choose(as_bytes("usual"), random)), "usual");
    int taken = 0;
    for (int round = 0; round < 200; ++round) {
      // Those that stand in for it would soon be copies of itself.
      Parents copy = parents;
      taken += as_text(copy.choose(as_bytes("odd"), random)) == "odd" ? 1 : 0;
    }
    return taken;
  };
  EXPECT_EQ(share_taken(true, microseconds{1000}), 200);
  EXPECT_THAT(share_taken(true, microseconds{20'000}),
              testing::AllOf(testing::Gt(10), testing::Lt(30)));
  EXPECT_THAT(share_taken(false, microseconds{100}),
              testing::AllOf(testing::Gt(20), testing::Lt(40)));
}

TEST(Waste, AChangeThatMeetsAKnownCrashIsTriedLessOftenUntilItMeetsANewOne) {
  Waste waste;
  Random random{1};
  const auto times_tried = [&](Change change) {
    int tried = 0;
    for (int round = 0; round < 1000; ++round) tried += waste.is_worth_trying(change, random);
    return tried;
  };
  for (int round = 0; round < 50; ++round) {
    waste.note_run(1, 1);
    waste.note_crash(2, 20, 7);
  }
  EXPECT_EQ(times_tried(1), 1000);
  EXPECT_THAT(times_tried(2), testing::AllOf(testing::Gt(10), testing::Lt(100)));
  waste.note_crash(2, 20, 8);
  EXPECT_EQ(times_tried(2), 1000);
}

TEST(FieldExamples, AKindOfFieldThatOneFileHasIsChosenAsOftenAsThoseThatAllHave) {
  const Format& format = format_named("hdf5");
  const Buffer common = repro::read_file(checkout() / "seeds/hdf5/superblock_0.h5");
  const Buffer rare = repro::read_file(checkout() / "seeds/hdf5/packets.h5");
  Random random{1};
  FieldExamples examples;
  examples.offer(rare, format.map);
  for (int copy = 0; copy < 200; ++copy) examples.offer(common, format.map);
  int of_the_rare_file = 0;
  for (int draw = 0; draw < 1000; ++draw)
    of_the_rare_file += examples.choose(random).value().example.file == rare;
  EXPECT_GT(of_the_rare_file, 200);
}

TEST(FieldExamples, ADamagedFileIsNoExample) {
  Buffer file = repro::read_file(checkout() / "seeds/hdf5/superblock_0.h5");
  file.resize(file.size() / 2);
  Random random{1};
  FieldExamples examples;
  examples.offer(file, format_named("hdf5").map);
  EXPECT_FALSE(examples.choose(random));
}

TEST(Guide, SeldomGivesAnInputThatHasRun) {
  const Buffer seed = repro::read_file(checkout() / "seeds/netcdf3/cdf1_records.nc");
  const Format& format = format_named("netcdf3");
  const PlainMutation nothing = [](std::span<std::uint8_t>, std::size_t size) { return size; };
  Guide guide{format};
  std::set<Buffer> guided;
  std::set<Buffer> unguided;
  for (unsigned round = 0; round < 500; ++round) {
    const Buffer mutant = guide.mutant_of(seed, {}, mebibyte, round, nothing);
    guide.note_run(mutant, true, std::chrono::microseconds{1000});
    guided.insert(mutant);
    Buffer file = seed;
    mutate(format, file, {}, mebibyte, round, nothing);
    unguided.insert(file);
  }
  EXPECT_GT(guided.size(), 450);
  EXPECT_LT(unguided.size(), 400);
}

}  // namespace
}  // namespace scifuzz::test
