#pragma once

#include <deque>

#include "record/program.h"
#include "record/prototype.h"
#include "record/regions.h"

namespace scifuzz::record {

// Gives the program a variable for each piece of the target's memory that a call points to. It has
// the same size and content, so that what overflows there overflows here.
class Memory {
 public:
  explicit Memory(Program& program) : program_(program) {}

  // Adds what that takes to `call`. Empty for an address that lies in nothing of the target's.
  std::optional<std::string> spell(const std::uint8_t* address, Type element,
                                   const Parameter& parameter, Statement& call);

  // Takes note of what the call has written to the memory that was spelled for it. One that the
  // program does without has no place.
  void note_results(std::optional<std::size_t> place);

 private:
  struct Variable {
    std::size_t place;
    Bytes bytes;
    Type element;
    std::string type;
    bool is_single;                        // and no array
    std::size_t content = hash_of(bytes);  // as the program has it
    std::optional<std::size_t> writer = {};
    bool holds_ids = false;

    [[nodiscard]] std::string address() const;
  };

  std::optional<std::string> spell_known(Bytes bytes, Type element, const std::string& type,
                                         Statement& call);
  std::string declare(const Region& region, Type element, const Parameter& parameter,
                      Statement& call, bool is_inner);
  std::string pointers_in(Bytes bytes, Statement& declaration);
  void fill(Variable& variable, Statement& call, bool is_inner);
  std::string use(Variable& variable, Statement& call);
  void note_handles(Variable& variable, Bytes before, std::optional<std::size_t> place);

  Program& program_;
  std::map<const std::uint8_t*, Variable> variables_;          // by their ends
  std::deque<std::pair<const std::uint8_t*, Buffer>> in_use_;  // with their first bytes
};

}  // namespace scifuzz::record
