#include "base/strips.h"

#include <gtest/gtest.h>

#include <random>

#include "base/bytes.h"

namespace scifuzz {
namespace {

TEST(Strips, GiveEveryElementOnceAndInOrder) {
  std::mt19937 random{1};
  for (int round = 0; round < 2000; ++round) {
    Extents shape(random() % 5);
    for (std::uint64_t& extent : shape) extent = random() % 6;
    const std::uint64_t limit = 1 + random() % 40;
    std::uint64_t next = 0;
    Slab last;
    for (Strips strips{shape, limit}; !strips.done(); strips.advance()) {
      last = strips.current();
      std::uint64_t first = 0;
      std::uint64_t final = 0;
      for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        first = first * shape[axis] + last.start[axis];
        final = final * shape[axis] + last.start[axis] + last.count[axis] - 1;
      }
      ASSERT_EQ(first, next);
      ASSERT_LE(element_count(last.count), limit);
      next += element_count(last.count);
      ASSERT_EQ(final + 1, next);
    }
    ASSERT_EQ(next, element_count(shape));
    if (next == 0) continue;
    Strips skipping{shape, limit};
    skipping.skip_to_last();
    ASSERT_EQ(skipping.current().start, last.start);
  }
}

TEST(Strips, SurviveTheLargestShape) {
  Strips strips{{unlimited, unlimited}, 1000};
  strips.skip_to_last();
  EXPECT_EQ(strips.current().start[1] + strips.current().count[1], unlimited);
  strips.advance();
  EXPECT_TRUE(strips.done());
}

}  // namespace
}  // namespace scifuzz
