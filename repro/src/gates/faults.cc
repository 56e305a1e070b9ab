#include "gates/faults.h"

#include "verdict/signature.h"

namespace scifuzz::repro {

Answer blind_spot(const Build& build, Verdict fault) {
  const auto needs = [&](bool has_it, const char* flag) {
    return has_it ? Answer::absent()
                  : Answer::unknown(build.flavour() +
                                    " cannot show that such a fault is gone; that takes " + flag);
  };
  if (!build.is_instrumented()) return needs(false, "an instrumented library set");
  switch (fault) {
    case Verdict::crash:
    case Verdict::leak: return needs(build.sanitizer == "address", "--sanitizer address");
    case Verdict::undefined: return needs(build.sanitizer == "undefined", "--sanitizer undefined");
    case Verdict::assertion: return needs(build.has_asserts(), "--asserts");
    default: return Answer::absent();
  }
}

Answer any_fault(const Result& replay) {
  if (is_finding(replay.verdict)) return Answer::seen(replay.signature);
  return replay.verdict == Verdict::skipped ? Answer::unknown("it was skipped") : Answer::absent();
}

Answer same_fault(const Result& fault, const Result& replay, const Build& build) {
  if (is_in_group_of(replay, fault.verdict, fault.signature)) return Answer::seen(replay.signature);
  // These two are known only once the input has run to its end.
  const bool has_ended =
      replay.verdict == Verdict::leak || replay.signature.starts_with("oversized-allocation");
  if (const Answer other = any_fault(replay); !other.is_absent() && !has_ended)
    return Answer::unknown(other.is_seen() ? "it now ends in " + other.text() : other.text());
  return blind_spot(build, fault.verdict);
}

}  // namespace scifuzz::repro
