#pragma once

#include <functional>

#include "faults/plan.h"
#include "oracle/known_faults.h"
#include "protocol/outcome.h"

namespace scifuzz::faults {

// A fault that has led to a loss.
struct Strike {
  fault_kind kind;
  std::string_view call;    // of the system
  std::string_view within;  // the library's; empty while the file is read
  Bytes file;               // as it is without the fault
};

// What a target for faults needs of its library, besides summarize().
struct Subject {
  std::string target;
  values::Versions versions;
  // Writes a recipe's file through CALL. False where the library refuses the recipe. `flushed`, if
  // there is one, is called after a flush that comes before the last close.
  bool (*write)(Bytes recipe, const std::string& path, const std::function<void()>& flushed);
  // Whether the library promises that a file which it has flushed can be opened.
  bool (*opens_when_flushed)(Bytes file);
  // The known fault that it has met, or null.
  values::Cause (*cause_in)(const Strike& strike) = nullptr;
};

// Defined once in each such target.
Subject subject();

// Writes and reads the input's file without its fault, and then with it. Reports a loss that no
// call has told of.
Outcome run(Bytes input);

// The input with each fault at each call, those of allocations last.
std::vector<Buffer> sweep(Bytes input);

}  // namespace scifuzz::faults
