// `repro check`: equivalent reads of an array must agree.
#pragma once

#include <chrono>
#include <memory>

#include "oracle/cells.h"
#include "oracle/request.h"
#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::values {

// A variable or a dataset, as one library reads it.
class Array {
 public:
  virtual ~Array() = default;

  // Fills the buffer with `marker` first. Empty when the library fails.
  virtual std::optional<Cells> read(const Request& request, std::uint8_t marker) = 0;

  // The call that read() makes, with its arguments.
  [[nodiscard]] virtual std::string describe(const Request& request) const = 0;

  std::string library;  // starts the signatures
  std::string name;
  Extents shape;
  std::uint64_t element_size = 1;
  bool holds_pointers = false;
  bool can_map = true;
  bool may_lack_values = false;   // without fill, the library need not write every element
  std::optional<Element> number;  // unless conversions are not to be compared
};

// The same array by another route, such as "a read from memory". Its shape may be smaller.
struct Peer {
  std::string route;
  std::unique_ptr<Array> array;
};

// Prints the lines of runtime/tool.h for one file.
class Consistency {
 public:
  using Seconds = std::chrono::duration<double>;

  // Leaves a quarter of the limit for the last reads and for closing.
  explicit Consistency(Seconds time_limit);

  // Call it for every array first: each gets a share of the time by its size.
  void announce(const Extents& shape);

  // In a file of very many arrays, a small one gets only two reads, and needs no peers.
  [[nodiscard]] bool must_hurry(const Array& array) const;

  // `failed` when a plain read fails, which says that the file is damaged.
  Visit check(Array& array, std::vector<Peer>& peers);

  // For an attribute, which can only be read whole.
  Visit check_whole(Array& array, std::vector<Peer>& peers);

  // Each ends the walk, through its budget, once the time for it is up: that for the first walk,
  // which only announces, and that for the second.
  void limit_census(Budget& budget);
  void limit_check(Budget& budget) const;

  // The file's content, for reads from memory. For a large one it says that they are skipped.
  static std::optional<Buffer> image_of(const std::string& path);

  static Visit skip(const std::string& object, const std::string& reason);
  static Outcome damaged(const std::string& reason);

  // Takes what the walk came to.
  [[nodiscard]] Outcome finish(const Outcome& walked) const;

 private:
  friend class ArrayCheck;

  Seconds deadline_;
  double weight_left_ = 0;
  std::uint64_t announced_ = 0;
  bool knows_every_array_ = true;
  std::uint64_t arrays_ = 0;
  std::uint64_t hurried_ = 0;
  std::uint64_t reads_ = 0;
  std::uint64_t elements_ = 0;
};

}  // namespace scifuzz::values
