#pragma once

#include <cstddef>
#include <utility>
#include "verdict/verdict.h"

namespace scifuzz::repro {

// To the question whether there is a fault. Until something has been looked at, it is unknown.
class Answer {
 public:
  Answer() = default;
  static Answer seen(std::string fault = {}) { return {Kind::seen, std::move(fault)}; }
  // Only for a look that went to its end, and could have shown the fault.
  static Answer absent() { return {Kind::absent, {}}; }
  static Answer unknown(std::string reason) { return {Kind::unknown, std::move(reason)}; }

  [[nodiscard]] bool is_seen() const { return kind_ == Kind::seen; }
  [[nodiscard]] bool is_absent() const { return kind_ == Kind::absent; }
  [[nodiscard]] bool is_unknown() const { return kind_ == Kind::unknown; }
  // The fault, or the reason.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  enum class Kind { unknown, seen, absent };
  Answer(Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}

  Kind kind_ = Kind::unknown;
  std::string text_ = "nothing was judged";
};

// The answers of one gate. Every gate takes its exit status from here.
class Answers {
 public:
  // `if_none` is the reason where no answer is added.
  explicit Answers(std::string if_none = "nothing was judged") : reason_(std::move(if_none)) {}

  void add(const Answer& answer);

  // Seen if any is, and absent only if there are some and all are.
  [[nodiscard]] Answer sum() const;

  // Throws the reason where the sum is unknown.
  [[nodiscard]] int exit_status() const;

 private:
  std::size_t seen_ = 0;
  std::size_t absent_ = 0;
  std::size_t unknown_ = 0;
  std::string reason_;
};

// Whether a run that showed nothing would prove this kind of fault absent. The answer is absent
// where it would, and else says what is lacking.
Answer blind_spot(const Capabilities& capabilities, Verdict fault);
// Has this run shown any fault? One that no executor has made has not looked.
Answer any_fault(const Result& run);
// Has it shown that one? Another fault may have ended it first.
Answer same_fault(const Result& fault, const Result& run);

}  // namespace scifuzz::repro
