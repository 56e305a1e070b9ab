#pragma once

#include <optional>
#include <string>

#include "findings/case.h"
#include "findings/finding.h"

namespace scifuzz::repro {

// The disclosure rule: a memory error stays out of git until upstream has fixed or published it.
// Returns why the case must stay out, if its records say so.
std::optional<std::string> reason_to_withhold(const Case& regression);

// The same rule, with what a case does not record: installed libraries, and the other targets.
class Disclosure {
 public:
  explicit Disclosure(Case regression) : regression_(std::move(regression)) {}

  // The libraries that it was found on, and those that triage has replayed it on.
  void consider(const Finding& finding);
  // `result` is of the input in its own target.
  void consider(const Build& build, Bytes input, const Result& result);

  [[nodiscard]] std::optional<std::string> reason() const;

 private:
  void withhold(const std::string& libs, const std::string& what);

  Case regression_;
  std::optional<std::string> reason_;
  bool is_seen_with_a_sanitizer_ = false;
  bool is_seen_without_ = false;
};

}  // namespace scifuzz::repro
