// The parsers behind wrong values: witnesses, views and the known faults.
#include <fmt/format.h>

#include <random>

#include "compare/views.h"
#include "program.h"
#include "protocol/known_faults.h"
#include "protocol/witness.h"

namespace scifuzz::test {
namespace {

using repro::compare_views;

std::string random_text(std::mt19937& random) {
  constexpr std::array pieces{"\n", " ", "7", "key", "\nscifuzz witness 1 0 ", "\xff", "\r"};
  std::string text;
  for (auto count = random() % 9; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Witness, ComesBackWhateverItHoldsAndAnyChangeIsNoticed) {
  std::mt19937 random{1};
  for (int round = 0; round < 500; ++round) {
    const std::string file = random_text(random);
    const Witness witness{{file.begin(), file.end()},
                          {{"a", random_text(random)}, {"b", random_text(random)}}};
    Buffer stored = serialize(witness);
    ASSERT_EQ(parse_witness(stored), witness);
    stored[random() % (file.size() + 8)] ^= 1;
    ASSERT_THROW(parse_witness(stored), std::runtime_error);
  }
}

TEST(Witness, ANewerOneAsksForAnUpgrade) {
  EXPECT_THAT([] { parse_witness(as_bytes("\nscifuzz witness 2 0 0\n")); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("upgrade")));
}

TEST(KnownFaults, TheListTakesCommentsBlankLinesAndCrLf) {
  const auto faults =
      parse_known_faults("\xef\xbb\xbf# why\r\n\r\n [one] \r\nsignature: a: b \r\n[another]");
  ASSERT_EQ(faults.size(), 2);
  EXPECT_THAT(faults[0].signatures, testing::ElementsAre("a: b"));
  EXPECT_THROW(parse_known_faults("[one]\nmendid: 1.2"), std::runtime_error);
}

TEST(KnownFaults, VersionsAreComparedAsNumbers) {
  std::mt19937 random{1};
  for (int round = 0; round < 500; ++round) {
    std::array<std::array<unsigned long, 3>, 3> numbers{};
    for (auto& version : numbers) version = {random() % 2, random() % 12, random() % 12};
    const auto text = [&](std::size_t index) {
      return fmt::format("{}.{}.{}", numbers[index][0], numbers[index][1], numbers[index][2]);
    };
    const KnownFault fault =
        parse_known_faults("[f]\nsince: " + text(0) + "\nmended: " + text(1)).at(0);
    ASSERT_EQ(fault.affects(text(2) + " (own tree)"),
              numbers[0] <= numbers[2] && numbers[2] < numbers[1]);
  }
}

TEST(Views, AnySpellingOfTheSameNumberAgreesAndTheNextNumberDoesNot) {
  std::mt19937_64 random{1};
  const auto view = [](const std::string& number, const char* end) {
    return fmt::format("G\t/{0}V\t/\tv\tNC_DOUBLE\tx\t2{0}X\t/\tv\tnan {1}{0}", end, number);
  };
  for (int round = 0; round < 500; ++round) {
    const double number = std::ldexp(static_cast<double>(random()), round - 300);
    const std::string expected = view(fmt::format("{}", number), "\n");
    for (const char* spelling : {"{:.17e}", "{:+.20G}", "{:a}"}) {
      const std::string found = view(fmt::format(fmt::runtime(spelling), number), "\r\n\r\n");
      ASSERT_TRUE(compare_views(expected, found).empty()) << found;
    }
    const auto differences =
        compare_views(expected, view(fmt::format("{}", std::nextafter(number, 0.0)), "\n"));
    ASSERT_EQ(differences.size(), 1);
    ASSERT_EQ(differences[0].index, "1");
  }
}

TEST(Views, WhatIsMissingExtraOrUnknownIsNamed) {
  Words kinds;
  for (const auto& difference : compare_views("G\t/\nD\t/\tx\t2\t0\nD\t/\ty\t2\t0\n",
                                              "G\t/\nD\t/\tx\t3\t0\nG\t/g\nhello\n")) {
    kinds.push_back(difference.kind);
  }
  EXPECT_THAT(kinds, testing::ElementsAre("a dimension differs", "a dimension is missing",
                                          "a group is extra", "a line is repeated or unknown"));
}

}  // namespace
}  // namespace scifuzz::test
