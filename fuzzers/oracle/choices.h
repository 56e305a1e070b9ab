#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <initializer_list>

#include "oracle/request.h"
#include "protocol/witness.h"

namespace scifuzz::values {

// Turns a recipe's bytes into decisions. A zero, or the end of the bytes, gives the simplest one,
// which is what lets the minimizer work on recipes.
class Choices {
 public:
  // It starts in the first step.
  explicit Choices(Bytes recipe, std::size_t bytes_a_step = recipe_step_size)
      : rest_(recipe), step_(bytes_a_step) {
    next_step();
    is_extended_ = as_text(recipe).substr(0, bytes_a_step).ends_with(extended_recipe_mark);
  }

  [[nodiscard]] bool is_extended() const { return is_extended_; }

  // False when the recipe has no more.
  bool next_step();

  std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    return bytes_->ConsumeIntegralInRange(low, high);
  }
  std::uint64_t below(std::uint64_t limit) { return between(0, limit - 1); }
  bool one_in(std::uint64_t times) { return below(times) == times - 1; }

  template <typename Items>
  auto& among(Items& items) {
    return items[below(items.size())];
  }
  template <typename Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  Element number_type() { return static_cast<Element>(below(10)); }

  // Any way of access to a part of an array of this shape, which must not be empty.
  Request request(const Extents& shape);

  // Counting up, or at the edges of the types, or with every bit in use.
  std::vector<Value> values(Element type, std::uint64_t count);

 private:
  Bytes rest_;
  Buffer step_;
  bool is_extended_ = false;
  std::optional<FuzzedDataProvider> bytes_;
};

// Bytes for the choices that are made after the recipe has been used up.
Buffer bytes_from_seed(std::uint64_t seed);

}  // namespace scifuzz::values
