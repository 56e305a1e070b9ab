#pragma once

#include <cstdint>
#include <vector>

namespace scifuzz {

using Extents = std::vector<std::uint64_t>;

struct Slab {
  Extents start;
  Extents count;
};

// Cuts an array into slabs of at most `max_elements`, filled from the last dimension backwards, so
// that the strips give the elements in row-major order. A scalar is one strip; an empty array none.
class Strips {
 public:
  Strips(Extents shape, std::uint64_t max_elements);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] Slab current() const;
  void advance();

  // Moves to the strip that holds the last element. The array must not be empty.
  void skip_to_last();

 private:
  Extents shape_;
  Extents step_;
  Extents start_;
  bool done_;
};

}  // namespace scifuzz
