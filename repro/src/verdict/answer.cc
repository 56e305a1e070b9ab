#include "verdict/answer.h"

#include "io/error.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

void Answers::add(const Answer& answer) {
  if (answer.is_unknown() && unknown_ == 0) reason_ = answer.text();
  ++(answer.is_seen() ? seen_ : answer.is_absent() ? absent_ : unknown_);
}

Answer Answers::sum() const {
  if (seen_ != 0) return Answer::seen();
  if (unknown_ == 0 && absent_ != 0) return Answer::absent();
  return Answer::unknown(unknown_ > 1 ? fmt::format("{} (and {} more)", reason_, unknown_ - 1)
                                      : reason_);
}

int Answers::exit_status() const {
  const Answer all = sum();
  if (all.is_unknown()) fail("{}", all.text());
  return all.is_seen() ? something_found : nothing_found;
}

Answer blind_spot(const Capabilities& capabilities, Verdict fault) {
  if (capabilities.detects.contains(fault)) return Answer::absent();
  const char* need = !capabilities.is_instrumented   ? "an instrumented library set"
                     : fault == Verdict::undefined   ? "--sanitizer undefined"
                     : fault == Verdict::assertion   ? "--asserts"
                     : fault == Verdict::wrong_value ? "--no-mute"
                                                     : "--sanitizer address";
  return Answer::unknown(capabilities.flavour +
                         " cannot show that such a fault is gone; that takes " + need);
}

Answer any_fault(const Result& run) {
  if (is_finding(run.verdict)) return Answer::seen(run.signature);
  return run.capabilities && run.ran_to_its_end ? Answer::absent()
                                                : Answer::unknown("it was skipped");
}

Answer same_fault(const Result& fault, const Result& run) {
  if (is_in_group_of(run, fault.verdict, fault.signature)) return Answer::seen(run.signature);
  if (run.capabilities && run.ran_to_its_end) return blind_spot(*run.capabilities, fault.verdict);
  return Answer::unknown(is_finding(run.verdict) ? "it now ends in " + run.signature
                                                 : "it was skipped");
}

}  // namespace scifuzz::repro
