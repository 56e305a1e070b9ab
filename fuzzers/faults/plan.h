// The input of a target for faults: a plan, in the room of one step, and then a round trip's
// recipe. docs/faults.md has the layout, which is a stored format.
#pragma once

#include <string>

#include "base/bytes.h"

extern "C" {
#include "faults/inject.h"
}

namespace scifuzz::faults {

struct Plan {
  fault_kind kind = failed_write;
  bool while_reading = false;
  bool lasts = false;
  std::uint8_t error = 0;   // which of those that the kind can give
  std::uint32_t place = 0;  // of the call, from 1; zero for no fault

  static Plan of(Bytes input);
  [[nodiscard]] Buffer with(Bytes recipe) const;

  // For a run that makes so many calls of its kind. With none, it only counts them.
  [[nodiscard]] struct fault among(long calls) const;
};

Bytes recipe_in(Bytes input);

// Such as "a failed write". `call` is the one that was struck.
std::string describe_kind(const struct fault& struck, const std::string& call);
// Such as "write 3 of 7 fails with ENOSPC, and so do all later ones".
std::string describe(const struct fault& struck, const std::string& call, long calls);
// The statements that give faults/report/program.c its plan.
std::string in_c(const struct fault& planned);

}  // namespace scifuzz::faults
