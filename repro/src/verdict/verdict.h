#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "protocol/outcome.h"

namespace scifuzz::repro {

// The findings come in the order in which they are listed to the user.
enum class Verdict {
  ok,
  rejected,
  skipped,
  crash,
  wrong_value,
  undefined,
  assertion,
  timeout,
  out_of_memory,
  leak,
};

inline bool is_finding(Verdict verdict) { return verdict >= Verdict::crash; }

// Those that end the process on the spot.
inline bool is_fatal(Verdict verdict) {
  return verdict == Verdict::crash || verdict == Verdict::undefined ||
         verdict == Verdict::assertion;
}

std::string_view name_of(Verdict verdict);

// Throws on an unknown name.
Verdict verdict_named(std::string_view name);

// A function that a stripped library does not name is called this, and its offset in hex.
inline constexpr std::string_view unnamed_prefix = "unnamed_";

struct Frame {
  std::string function;
  std::string location;  // file:line, or the module where that is unknown
  bool in_library = false;
  std::string demangled = {};  // as the symbolizer gave it
};

using Stack = std::vector<Frame>;

// The kinds of fault that cannot happen without being reported.
struct Capabilities {
  std::string flavour;
  bool is_instrumented = false;
  std::set<Verdict> detects = {};
};

// What one replay came to.
struct Result {
  Verdict verdict = Verdict::skipped;
  std::string signature = {};  // empty unless it is a finding
  Outcome counts = {};
  Stack stack = {};         // the one that the signature was made from, innermost first
  std::string report = {};  // the child's standard error, symbolized
  std::string object = {};
  std::string attribute = {};
  std::string output_digest = {};  // of a reader's standard output, or the values a target noted
  std::uint64_t allocation_limit = 0;  // that the replay ran under

  // Of a round trip: its calls as C statements, and the witness of a wrong value.
  std::string transcript = {};
  Buffer witness = {};
  std::string output = {};   // where it was to be kept
  std::string refusal = {};  // the first object that could not be read, and why
  std::vector<std::string> skip_reasons = {};
  std::vector<std::string> remarks = {};  // of a tool
  std::set<std::string> leaks = {};       // the groups of all of them
  unsigned step = 0;                      // as in Status
  bool ran_to_its_end = false;
  // What it could have shown. Only an executor sets it, and only for a whole run in a fresh state.
  std::optional<Capabilities> capabilities = {};
};

}  // namespace scifuzz::repro
