#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace scifuzz {

// What guides libFuzzer, on its way from a runner to the engine's process: the coverage counters,
// and some of the values that the library has compared.
struct Feedback {
  template <typename Value>
  using Pairs = std::array<std::array<Value, 2>, 32>;  // libFuzzer keeps no more
  using Word = std::array<char, 32>;

  // In a runner. From then on the hooks note comparisons here, and pass none to the engine.
  void start_noting();
  // After an input. It clears the counters.
  void collect();

  // In the engine's process.
  void deliver() const;

  Pairs<std::uint32_t> narrow_numbers;
  Pairs<std::uint64_t> wide_numbers;
  Pairs<Word> words;
  std::array<std::uint8_t, 32> word_sizes;

  // Few counters are not zero, so they travel in groups of eight, with their places.
  static constexpr std::size_t most_groups = 1 << 20;
  std::size_t group_count;
  std::array<std::uint32_t, most_groups> places;
  std::array<std::uint64_t, most_groups> groups;
};

// Null but in a runner.
extern Feedback* noted_feedback;

}  // namespace scifuzz
