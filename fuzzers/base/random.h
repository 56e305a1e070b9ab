#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace scifuzz {

// Cheap to seed, since each mutation has its own.
class Random {
 public:
  explicit Random(std::uint64_t seed)
      : engine_(static_cast<std::uint32_t>(seed * 0x9e3779b1 + 1)) {}

  // `limit` is at most 2^31.
  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }

  bool happens(float chance) {
    constexpr std::uint64_t steps = 1000;
    return static_cast<float>(below(steps)) < chance * steps;
  }

  template <typename Item>
  const Item& pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

 private:
  std::minstd_rand engine_;
};

}  // namespace scifuzz
