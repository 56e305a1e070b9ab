// What the model says that a read must give, and the report when it does not.
#pragma once

#include <functional>

#include "oracle/buffers.h"
#include "protocol/witness.h"
#include "runtime/scratch_file.h"

namespace scifuzz::values {

struct Expected {
  enum class Kind { value, anything, untouched, range_error, near };

  Kind kind = Kind::anything;
  Value value = 0;
  double tolerance = 0;  // of a number that must be `near`, on either side

  static Expected exactly(Value value) { return {Kind::value, value}; }
};

// The same after a conversion between numbers.
Expected converted(const Expected& stored, Element from, Element to);

struct Expectation {
  Element type;
  std::vector<Expected> elements;

  // Each value's text; "?" for anything, "!" where the read must report a range error, and
  // "value~tolerance".
  [[nodiscard]] std::vector<std::string> texts() const;
};

// Every value is as it should be, and so fits, and yet the library says that one does not.
bool has_needless_range_error(const std::vector<std::string>& expected, const Answer& answer);

// The index in memory of the first element that is wrong; zero where the read failed.
std::optional<std::size_t> first_difference(const std::vector<std::string>& expected,
                                            const Answer& answer);

// Ends the transcript of the read with C that tests that element, and reports. `witness` has the
// file and the read, and `read` says the same to a person.
[[noreturn]] void report_difference(const std::string& signature, const std::string& read,
                                    const Expectation& expectation, const Answer& answer,
                                    Witness witness);

// Reports if the answer to a witness's read is still not the one that it expects.
void judge_witness(const Witness& witness, const Answer& answer);

// Thrown when a call that writes does not do as it must. Its witness has no read, so a replay goes
// through the recipe.
struct WriteFault {
  std::string signature;
  std::string detail;
};

// Puts C that tests the status of the last call into the transcript, and throws.
[[noreturn]] void fail_write(WriteFault fault, const std::string& c_condition);

}  // namespace scifuzz::values
