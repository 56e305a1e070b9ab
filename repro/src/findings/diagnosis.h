#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/cause.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// What became of a fault on other libraries.
struct Sighting {
  std::string flavour;
  std::string version;  // of the library that has the bug
  bool is_instrumented = true;
  bool shows_fault = false;
  Verdict verdict = Verdict::ok;
  std::string signature;
};

// A field of the structure that holds the cause.
struct Neighbour {
  std::uint64_t offset = 0;
  std::string field;
  std::string bytes;  // in hex
  std::string value;
  bool is_guilty = false;
};

struct SourceLines {
  std::string location;
  unsigned first = 0;     // the number of the first line
  unsigned faulting = 0;  // and of the one at that location
  std::vector<std::string> lines;
};

// What `explain` and `triage` have learnt of a fault.
struct Diagnosis {
  bool repeats = true;
  bool is_of_a_valid_file = false;
  std::string owner = {};
  Cause cause = {};  // empty where none was found
  std::vector<Neighbour> structure = {};
  SourceLines source = {};
  std::vector<Sighting> sightings = {};
  bool ran_out_of_time = false;  // in the search for the cause
  bool is_mended = true;         // a copy without the cause has been read
  std::string check_in = {};     // the function in which the first field of the cause needs a check
  SourceLines check = {};        // and the lines there
  SourceLines freeing = {};      // of memory that is used or freed again
};

struct StockRun {
  std::string tool = {};
  std::string version = {};  // empty when the tool is not installed
  std::string ending = {};   // such as "is killed by SEGV"
  std::string message = {};  // its last line of errors
  bool shows_fault = false;
};

struct StandaloneProgram {
  std::string source;
  std::string compile_flags;
  std::string environment;  // to run it with
  bool writes_its_file = false;
};

// Ways to see a fault without scifuzz.
struct Evidence {
  std::optional<StockRun> stock_run;
  std::optional<StandaloneProgram> program;
};

}  // namespace scifuzz::repro
