#include "mutate/guide.h"

#include <utility>

namespace scifuzz {

namespace {

constexpr unsigned most_draws = 8;
constexpr float share_by_kind_of_field = 0.3F;

}  // namespace

std::optional<Buffer> Guide::change_any_kind_of_field(std::size_t max_size, Random& random,
                                                      const PlainMutation& plain) {
  for (unsigned draw = 0; draw < most_draws; ++draw) {
    const std::optional<FieldExamples::Choice> choice = examples_.choose(random);
    if (!choice) break;
    const auto& [original, map] = choice->example;
    Buffer file = original;
    change_ = change_field(format_, map, file, choice->field,
                           static_cast<unsigned>(random.below(1U << 31)), plain);
    if (file.size() > max_size || !waste_.is_worth_trying(change_, random)) continue;
    repair(format_, map, file);
    mutant_hash_ = hash_of(file);
    if (!parents_.has_run(file)) return file;
  }
  return {};
}

Buffer Guide::mutant_of(Bytes offered, Bytes donor, std::size_t max_size, unsigned seed,
                        const PlainMutation& plain) {
  has_mutated_ = true;
  Random random{~seed};
  if (random.happens(share_by_kind_of_field)) {
    if (std::optional<Buffer> file = change_any_kind_of_field(max_size, random, plain))
      return std::move(*file);
  }
  const Bytes chosen = parents_.choose(offered, random);
  const Bytes parent = chosen.first(std::min(chosen.size(), max_size));
  const FormatMap map = format_.map(parent);
  for (unsigned draw = 1;; ++draw) {
    Buffer file(parent.begin(), parent.end());
    change_ = make_change(format_, map, file, donor, max_size, seed + draw * 0x9e3779b9, plain);
    if (draw < most_draws && !waste_.is_worth_trying(change_, random)) continue;
    repair(format_, map, file);
    mutant_hash_ = hash_of(file);
    if (draw >= most_draws || !parents_.has_run(file)) return file;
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
    Random random{static_cast<unsigned>(hash_of(input))};
    examples_.offer(input, format_.map(input, Purpose::explaining), random);
  }
  parents_.note_run(input, opened, time);
}

void Guide::note_crash(Bytes input, std::size_t stack, std::chrono::microseconds time) {
  if (const auto change = take_change(input))
    waste_.note_crash(*change, parents_.in_usual_runs(time), stack);
  parents_.note_run(input, false, time);
}

}  // namespace scifuzz
