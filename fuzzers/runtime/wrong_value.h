#pragma once

#include <set>
#include <string>

#include "protocol/witness.h"
#include "runtime/stack_samples.h"

namespace scifuzz {

// Which wrong values end an input. The others are passed over, so that they hide nothing.
struct WrongValuePolicy {
  std::set<std::string> ignored = {};
  std::string sought = {};  // if given, all others are ignored

  // A replay prints C statements on standard output as it runs them, and after a NUL the witness.
  bool prints_evidence = false;
  bool mutes = false;  // a recipe only runs with the known faults avoided
};
WrongValuePolicy& wrong_value_policy();

// For a campaign: every signature ends one input, known or not, among this process and its forks.
void report_each_wrong_value_once();

// None is once an allocation has been refused, since a call may then rightly fail.
bool is_wanted(const std::string& signature);

// Ends the input as a wrong-value finding. The signature names the kind of read that differs and
// nothing of this input; `detail` may.
[[noreturn]] void report_wrong_value(const std::string& signature, const std::string& detail);
[[noreturn]] void report_wrong_value(const std::string& signature, const std::string& detail,
                                     Witness witness);

// For one whose signature repro completes with the functions of this stack. No policy can name it,
// so it is passed over only where none is wanted, or a campaign has had it at that stack.
void report_wrong_value_at(const SavedStack& stack, const std::string& signature,
                           const std::string& detail, Witness witness);

}  // namespace scifuzz
