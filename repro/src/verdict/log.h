#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verdict/symbolizer.h"

namespace scifuzz::repro {

// A child's standard error, with the stacks that a sanitizer or the replayer printed in it.
struct Log {
  struct Section {
    std::string title;         // the line before the stack
    bool after_error = false;  // it is part of a sanitizer's report
    Stack stack;
  };

  std::vector<Section> sections;
  std::string fault;          // the kind that the first SUMMARY line names, unless that is a leak
  std::string wrong_value;    // the kind that a target reported
  std::string machine_fault;  // the line in which a sanitizer says that it cannot work here
  std::vector<std::string> remarks;
  bool refused_allocation = false;  // by the sanitizer, as for a shared library
  bool undefined_behaviour = false;
  bool failed_assertion = false;
  std::string text;  // symbolized, and with only the first of the stack samples
};

Log parse_log(std::string_view errors, Symbolizer& symbolizer);

// From the innermost library frame to the outermost, and at most 40. All of it where there is none.
Stack library_frames(const Stack& stack);

// One line a frame, numbered.
std::string format_stack(const Stack& stack);

}  // namespace scifuzz::repro
