#include "mutate/waste.h"

#include <algorithm>

namespace scifuzz {
namespace {

constexpr float longest_usual_run = 6;
constexpr float least_chance = 0.03F;
constexpr unsigned welcome_crashes = 2;  // with one stack

// The next runner starts cold, and the campaign reads the report.
constexpr float aftermath = 2;

}  // namespace

void Waste::note_run(Change change, float time) {
  Account& account = accounts_[change];
  account.runs += 1;
  account.wasted += std::max(time - longest_usual_run, 0.0F);
}

void Waste::note_crash(Change change, float time, std::size_t stack) {
  // A hang is stopped anywhere, so its stack seldom repeats.
  constexpr float longest_crash = 60;
  if (++crashes_[stack] > welcome_crashes || time > longest_crash)
    return note_run(change, aftermath * time);
  accounts_[change].wasted = 0;
}

bool Waste::is_worth_trying(Change change, Random& random) const {
  const auto found = accounts_.find(change);
  if (found == accounts_.end()) return true;
  const Account& account = found->second;
  return random.happens(
      std::max((account.runs + 2) / (account.runs + 2 + account.wasted), least_chance));
}

}  // namespace scifuzz
