#include <random>

#include "io/files.h"
#include "program.h"
#include "thinc/model.h"

namespace scifuzz::test {
namespace {

using namespace thinc;

Buffer seed(const std::string& name) { return repro::read_file(checkout() / "seeds/thinc" / name); }

std::string refusal_of(Bytes file) {
  try {
    read_model(file);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "accepted";
}

TEST(Thinc, TheCapacityRule) {
  EXPECT_EQ(read_model(seed("legacy_capacity")).capacity, 16'777'216);
  EXPECT_EQ(read_model(seed("rows")).capacity, 16);
  EXPECT_THROW(write_model({92, {}}), Refusal);
}

TEST(Thinc, ARowEndsWithTheSentinelAtItsFirstNegativeKey) {
  EXPECT_EQ(read_model(seed("negative_key")).rows.at(1), (Row{{4, 1}, {-2, 0}}));
  EXPECT_EQ(read_model(seed("empty_row")).rows.at(1), (Row{{-2, 0}}));
}

TEST(Thinc, TheLastOfTwoIdsWins) {
  EXPECT_EQ(read_model(seed("duplicate_id")).rows.at(1), (Row{{0, 2}, sentinel}));
}

TEST(Thinc, TheWriterSortsByKeyAndLeavesTheSentinelOut) {
  EXPECT_EQ(write_model(read_model(seed("rows"))), seed("rows"));
  EXPECT_EQ(read_model(write_model(read_model(seed("unsorted_keys")))).rows.at(1),
            (Row{{2, 2}, {5, 3}, {9, 1}, sentinel}));
}

TEST(Thinc, NamesTheFieldOfEachRefusal) {
  Buffer file = seed("rows");
  EXPECT_THAT(refusal_of(Bytes{file}.first(3)), StartsWith("capacity: "));
  EXPECT_THAT(refusal_of(Bytes{file}.first(9)), StartsWith("feature id: "));
  EXPECT_THAT(refusal_of(Bytes{file}.first(14)), StartsWith("length: "));
  EXPECT_THAT(refusal_of(Bytes{file}.first(20)), StartsWith("weights (length): "));
  std::fill_n(&file[12], 4, 0xff);
  EXPECT_EQ(refusal_of(file), "length: -1 is negative");
}

TEST(Thinc, RandomModelsComeBack) {
  std::mt19937 random{1};
  for (int round = 0; round < 500; ++round) {
    Model model{static_cast<std::int32_t>(128 + random() % 1000), {}};
    for (auto rows = random() % 6; rows > 0; --rows) {
      Row& row = model.rows[random()];
      for (std::int32_t key = 0; random() % 4 != 0;
           key += 1 + static_cast<std::int32_t>(random() % 99)) {
        row.push_back({key, std::bit_cast<float>(static_cast<std::uint32_t>(random()))});
      }
      row.push_back(sentinel);
    }
    ASSERT_EQ(read_model(write_model(model)), model);
  }
}

}  // namespace
}  // namespace scifuzz::test
