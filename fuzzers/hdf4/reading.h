#pragma once

// What the parts of the walk share.

#include <array>
#include <functional>
#include <string>

#include "base/strips.h"
#include "hdf4/id.h"
#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::hdf4 {

// Buffers have the sizes that the library documents, or that its answers call for. So an overflow
// is never ours.
using Name = std::array<char, H4_MAX_NC_NAME + 1>;

// Notes the library's reason for a failure.
bool is_fine(int32 status);

// Zero for a type that the library does not know.
std::uint64_t size_of_type(int32 type);

bool lacks_decoder(std::uint64_t coder);
Visit behind_szip();

Visit in_another_file();

class Reading {
 public:
  // `array` is the name of the dataset or the image that the object is, or is a part of.
  using Observer = std::function<void(const std::string& object, const std::string& array, Visit)>;

  explicit Reading(const Budget& budget, Observer observer = {})
      : budget_(budget), observer_(std::move(observer)) {}

  // Counts what `visit` makes of an object. Returns false when the budget allows no more of them.
  bool object(const std::string& name, const std::function<Visit()>& visit);

  // The object that is being visited is a dataset or an image, and goes by this name from now on.
  void name_array(const std::string& name);

  // As object(), for objects 0 to `count` - 1.
  void objects(const std::string& kind, int32 count, const std::function<Visit(int32)>& visit);

  // `read` gets room for exactly these elements, and returns the library's status.
  Visit values(std::int64_t count, std::uint64_t element_size,
               const std::function<int32(void*)>& read);

  // The first and the last strip of an array. `read` gets the start, the counts and the room.
  Visit strips(const std::vector<int32>& shape, std::uint64_t element_size,
               const std::function<int32(int32*, int32*, void*)>& read);

  // `describe` takes an index, a name, a type and a count, as SDattrinfo does after its id.
  void attributes(int32 count, const std::function<int32(int32, char*, int32*, int32*)>& describe,
                  const std::function<int32(int32, void*)>& read);

  [[nodiscard]] const Outcome& outcome() const { return outcome_; }

 private:
  Budget budget_;
  Observer observer_;
  Outcome outcome_;
  std::string object_;
  std::string array_;
};

}  // namespace scifuzz::hdf4
