#pragma once

#include "mutate/field_examples.h"
#include "mutate/parents.h"
#include "mutate/waste.h"

namespace scifuzz {

// Mutates with what a campaign's earlier runs have shown: which files and which changes are worth
// the time, and which inputs have been run already.
class Guide {
 public:
  explicit Guide(const Format& format) : format_(format) {}

  // As mutate(), of `offered` or of a better file.
  Buffer mutant_of(Bytes offered, Bytes donor, std::size_t max_size, unsigned seed,
                   const PlainMutation& plain);

  void note_run(Bytes input, bool opened, std::chrono::microseconds time);
  void note_crash(Bytes input, std::size_t stack, std::chrono::microseconds time);

  // For a mutant that a fork has made, and died of.
  [[nodiscard]] Change last_change() const { return change_; }
  void note_loss(Change change, std::chrono::microseconds time) {
    waste_.note_run(change, parents_.in_usual_runs(time));
  }

 private:
  void finish(const FormatMap& map, Buffer& mutant);
  // Finishes the file that `change_` was made to, unless such changes have been a waste.
  bool is_worth_running(const FormatMap& map, Buffer& mutant, Random& random);
  // Empty for an input that is not the last mutant.
  std::optional<Change> take_change(Bytes input);

  const Format& format_;
  Parents parents_;
  FieldExamples examples_;
  Waste waste_;
  std::size_t mutant_hash_ = 0;
  Change change_ = 0;
  bool has_mutated_ = false;  // until then, the inputs are the corpus
};

}  // namespace scifuzz
