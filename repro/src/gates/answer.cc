#include "gates/answer.h"

#include "io/error.h"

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

}  // namespace scifuzz::repro
