#include "explain/search.h"

#include <algorithm>

#include "explain/repairs.h"
#include "explain/suspects.h"

namespace scifuzz::repro {
namespace {

// Less than this is the usual noise among valid values.
constexpr double obvious_gain = 6;
constexpr double some_gain = 1;

constexpr std::size_t thorough_fields = 4;
constexpr std::size_t first_fields = 16;
constexpr std::size_t obvious_trials = 10;
constexpr std::size_t fields_at_a_time = 48;
// After a repair that works, these many more may have more objects read.
constexpr std::size_t trials_after_a_whole_one = 4;
constexpr std::size_t trials_after_a_partial_one = 16;

class Search {
 public:
  Search(Trials& trials, const Buffer& failing, const Norms& norms)
      : trials_(trials),
        failing_(failing),
        planner_(trials.mapper(), failing, norms),
        map_(planner_.map()) {}

  std::optional<Explanation> try_the_obvious() {
    const std::vector<Field> odd = planner_.by_oddness(std::vector(map_.fields.size(), true));
    obvious_ = plan(std::span{odd}.first(std::min(odd.size(), first_fields)), thorough_fields);
    std::erase_if(obvious_, [](const Repair& repair) { return repair.gain < obvious_gain; });
    try_in_turn(std::span{obvious_}.first(std::min(obvious_.size(), obvious_trials)));
    return is_whole() ? conclusion() : std::nullopt;
  }

  std::optional<Explanation> try_the_suspects() {
    const std::vector<bool> suspects = find_suspects(trials_, map_, failing_);
    const std::vector<Field> fields = planner_.by_oddness(suspects);
    std::vector<Repair> unlikely;
    for (std::size_t done = 0; done < fields.size() && !is_settled(); done += fields_at_a_time) {
      std::vector<Repair> repairs =
          plan(std::span{fields}.subspan(done, std::min(fields_at_a_time, fields.size() - done)),
               done == 0 ? thorough_fields : 0);
      const auto rest =
          std::partition_point(repairs.begin(), repairs.end(),
                               [](const Repair& repair) { return repair.gain >= some_gain; });
      try_in_turn({repairs.begin(), rest});
      unlikely.insert(unlikely.end(), rest, repairs.end());
    }
    try_in_turn(zeroings(suspects));
    sort_by_gain(unlikely);

    try_in_turn(unlikely);
    return conclusion();
  }

  [[nodiscard]] std::optional<Explanation> conclusion() const {
    if (!best_) return {};
    return Explanation{{culprit_of(*best_)}, failing_, mended_by(*best_)};
  }

  // The best repair of what is plainly odd, whether or not it is enough.
  [[nodiscard]] const Repair* most_obvious() const {
    return obvious_.empty() ? nullptr : obvious_.data();
  }

  [[nodiscard]] Buffer mended_by(const Repair& repair) const {
    return sealed(trials_.mapper(), repair.applied_to(map_, failing_));
  }

  [[nodiscard]] Culprit culprit_of(const Repair& repair) const {
    const Buffer in_place = Repair{repair.field, repair.value}.applied_to(map_, failing_);
    // A wrong type gives its structure a wrong name.
    const FormatMap after = trials_.mapper()(in_place);
    const Field* same = after.field_at(repair.field.offset);
    return blame(map_,
                 same != nullptr ? after.structures[same->structure].name
                                 : map_.structures[repair.field.structure].name,
                 repair.field, failing_, in_place);
  }

 private:
  static void sort_by_gain(std::vector<Repair>& repairs) {
    std::stable_sort(repairs.begin(), repairs.end(),
                     [](const Repair& a, const Repair& b) { return a.gain > b.gain; });
  }

  [[nodiscard]] std::vector<Repair> plan(std::span<const Field> fields,
                                         std::size_t thoroughly) const {
    std::vector<Repair> repairs;
    for (std::size_t index = 0; index < fields.size() && !trials_.is_over(); ++index) {
      for (const Repair& repair : planner_.plan(fields[index], index < thoroughly))
        repairs.push_back(repair);
    }
    sort_by_gain(repairs);
    return repairs;
  }

  [[nodiscard]] std::vector<Repair> zeroings(const std::vector<bool>& suspects) const {
    std::vector<Repair> repairs;
    for (std::size_t index = 0; index < suspects.size(); ++index) {
      const Field& field = map_.fields[index];
      if (suspects[index] && field.kind >= FieldKind::text) repairs.push_back({field});
    }
    return repairs;
  }

  [[nodiscard]] bool is_whole() const { return best_ && best_counts_.failed == 0; }
  [[nodiscard]] bool is_settled() const {
    return trials_.is_over() || trials_since_best_ >= (is_whole() ? trials_after_a_whole_one
                                                                  : trials_after_a_partial_one);
  }

  void try_in_turn(std::span<const Repair> repairs) {
    while (!repairs.empty() && !is_settled()) {
      const std::span<const Repair> batch =
          repairs.first(std::min(repairs.size(), trials_.at_once()));
      repairs = repairs.subspan(batch.size());
      std::vector<Buffer> files;
      for (const Repair& repair : batch) files.push_back(mended_by(repair));
      trials_.prepare(files);
      for (std::size_t index = 0; index < batch.size() && !is_settled(); ++index)
        judge(batch[index], files[index]);
    }
  }

  void judge(const Repair& repair, Bytes mended) {
    const Result& result = trials_.run(mended);
    if (best_) ++trials_since_best_;
    const Outcome& counts = result.counts;
    const bool is_better =
        !best_ || (counts.read > best_counts_.read && counts.failed <= best_counts_.failed) ||
        (counts.read == best_counts_.read && counts.failed < best_counts_.failed);
    if (!reads(result) || !is_better || !trials_.confirms(mended)) return;
    best_ = repair;
    best_counts_ = result.counts;
  }

  Trials& trials_;
  const Buffer& failing_;
  RepairPlanner planner_;
  const FormatMap& map_;
  std::vector<Repair> obvious_;
  std::optional<Repair> best_;
  Outcome best_counts_;
  std::size_t trials_since_best_ = 0;
};

// For a file with several damaged fields: makes the most obvious repair, and looks again. A repair
// that the file turns out to read without is no part of the cause.
std::optional<Explanation> try_several(Trials& trials, const Search& first, const Norms& norms,
                                       std::size_t most) {
  const Repair* repair = first.most_obvious();
  if (repair == nullptr || repair->resizes || most < 2) return {};
  const Buffer partly = first.mended_by(*repair);
  Search next{trials, partly, norms};
  std::optional<Explanation> rest = next.try_the_obvious();
  if (!rest) rest = try_several(trials, next, norms, most - 1);
  if (!rest) return {};
  const Culprit culprit = first.culprit_of(*repair);
  Buffer unrepaired = rest->mended;
  trials.mapper()(partly).set(unrepaired, culprit.place, culprit.number.value_or(0));
  unrepaired = sealed(trials.mapper(), std::move(unrepaired));
  if (reads(trials.run(unrepaired)) && trials.confirms(unrepaired)) {
    rest->mended = std::move(unrepaired);
  } else {
    rest->cause.insert(trials.shows_fault(partly) ? rest->cause.end() : rest->cause.begin(),
                       culprit);
  }
  return rest;
}

}  // namespace

std::optional<Explanation> search_repairs(Trials& trials, const Buffer& failing, const Norms& norms,
                                          Effort effort) {
  Search search{trials, failing, norms};
  std::optional<Explanation> found = search.try_the_obvious();
  if (found || effort == Effort::obvious) return found;
  if (!search.conclusion()) found = try_several(trials, search, norms, most_culprits);
  if (!found) return search.try_the_suspects();
  found->failing = failing;
  return found;
}

}  // namespace scifuzz::repro
