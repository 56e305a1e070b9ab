#include "mutate/guide.h"

#include <utility>

namespace scifuzz {

namespace {

constexpr unsigned most_draws = 8;
constexpr float share_by_kind_of_field = 0.3F;

}  // namespace

void Guide::finish(const FormatMap& map, Buffer& mutant) {
  repair(format_, map, mutant);
  mutant_hash_ = hash_of(mutant);
}

bool Guide::is_worth_running(const FormatMap& map, Buffer& mutant, Random& random) {
  if (!waste_.is_worth_trying(change_, random)) return false;
  finish(map, mutant);
  return !parents_.has_run(mutant);
}

Buffer Guide::mutant_of(Bytes offered, Bytes donor, std::size_t max_size, unsigned seed,
                        const PlainMutation& plain) {
  has_mutated_ = true;
  Random random{~seed};
  const auto seed_of = [&](unsigned draw) { return seed + draw * 0x9e3779b9; };
  const bool is_by_kind = random.happens(share_by_kind_of_field);
  for (unsigned draw = 1; is_by_kind && draw <= most_draws; ++draw) {
    const std::optional<FieldExamples::Choice> choice = examples_.choose(random);
    if (!choice) break;
    const auto& [original, map] = choice->example;
    Buffer file = original;
    change_ = change_field(format_, map, file, choice->field, seed_of(draw), plain);
    if (file.size() <= max_size && is_worth_running(map, file, random)) return file;
  }
  const Bytes chosen = parents_.choose(offered, random);
  const Bytes parent = chosen.first(std::min(chosen.size(), max_size));
  const FormatMap map = format_.map(parent);
  for (unsigned draw = 1;; ++draw) {
    Buffer file(parent.begin(), parent.end());
    change_ = make_change(format_, map, file, donor, max_size, seed_of(draw), plain);
    if (draw == most_draws) finish(map, file);
    if (draw == most_draws || is_worth_running(map, file, random)) return file;
  }
}

std::optional<Change> Guide::take_change(Bytes input) {
  if (std::exchange(mutant_hash_, 0) != hash_of(input)) return {};
  return change_;
}

void Guide::note_run(Bytes input, bool opened, std::chrono::microseconds time) {
  if (const auto change = take_change(input)) {
    waste_.note_run(*change, parents_.in_usual_runs(time));
  } else if (opened && !has_mutated_) {
    examples_.offer(input, format_.map);
  }
  parents_.note_run(input, opened, time);
}

void Guide::note_crash(Bytes input, std::size_t stack, std::chrono::microseconds time) {
  if (const auto change = take_change(input))
    waste_.note_crash(*change, parents_.in_usual_runs(time), stack);
  parents_.note_run(input, false, time);
}

}  // namespace scifuzz
