#pragma once

#include "protocol/call_record.h"

namespace scifuzz::repro {

// Makes C programs of some of the calls in a record.
class RecordedProgram {
 public:
  // For each statement, whether a program has it.
  using Choice = std::vector<bool>;

  explicit RecordedProgram(std::vector<Statement> statements);

  [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }

  // That call and what it needs.
  [[nodiscard]] Choice just(std::size_t place) const;
  // Adds the earlier calls that have filled their buffers, changed their handles, or take no
  // handle.
  [[nodiscard]] Choice with_their_past(Choice calls) const;
  [[nodiscard]] Choice calls_of(const std::string& function) const;
  // The calls that close or free something.
  [[nodiscard]] Choice releases() const;

  // Drops the calls that need one which was not chosen, and adds what the others need.
  [[nodiscard]] Choice completed(const Choice& calls) const;

  [[nodiscard]] std::string source(const Choice& choice) const;
  // Takes a second argument, which switches its calls on and off, so that it is compiled only once.
  [[nodiscard]] std::string switchable_source(const Choice& choice) const;
  // That argument, for a program of `all` that is to make only the calls of `some`.
  [[nodiscard]] std::string switches(const Choice& all, const Choice& some) const;

 private:
  [[nodiscard]] bool is_a_call(std::size_t place) const;
  [[nodiscard]] std::string render(const Choice& choice, bool is_switchable) const;

  std::vector<Statement> statements_;
  std::vector<bool> is_needed_;  // by any other
};

}  // namespace scifuzz::repro
