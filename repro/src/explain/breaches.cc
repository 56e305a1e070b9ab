#include "explain/breaches.h"

#include <algorithm>
#include <set>

namespace scifuzz::repro {
namespace {

// A fuzzer's input has a few that are beside the point, and what follows one is mostly its echo.
constexpr std::size_t most_rounds = 12;
constexpr std::size_t most_sides = 24;
constexpr std::size_t most_other_values = 8;

std::vector<Breach> breaches_of(Mapper mapper, Bytes file) {
  return mapper(file, Purpose::validating).breaches;
}

bool is_alike(const Breach& one, const Breach& other) {
  return one.rule == other.rule && one.field.offset == other.field.offset;
}

// The innermost message or entry around a field.
const Structure* removable_around(const FormatMap& map, const Range& field) {
  const Structure* around = nullptr;
  for (const Structure& one : map.structures) {
    if (one.removal && one.holds(field) && (around == nullptr || one.size < around->size))
      around = &one;
  }
  return around;
}

// Tries the repairs of one file's breaches.
class Round {
 public:
  Round(Trials& trials, const Buffer& file)
      : trials_(trials), mapper_(trials.mapper()), file_(file), map_(mapper_(file)) {
    FormatMap checked = mapper_(file, Purpose::validating);
    breaches = std::move(checked.breaches);
    is_all_checked = checked.unchecked.empty();
    std::stable_partition(breaches.begin(), breaches.end(),
                          [](const Breach& one) { return one.rule->is_an_error(); });
    breaches.resize(std::min(breaches.size(), most_sides));
  }

  // The repairs that keep every structure, the likeliest first.
  [[nodiscard]] std::vector<std::pair<Breach, Buffer>> repairs() const {
    std::vector<std::pair<Breach, Buffer>> all;
    for (const Breach& breach : breaches) {
      const Field* field = map_.field_at(breach.field.offset);
      if (field != nullptr && field->kind == FieldKind::checksum)
        all.emplace_back(breach, sealed(mapper_, file_));
      if (field == nullptr || field->kind == FieldKind::checksum || !breach.has_bounds()) continue;
      Buffer resized = file_;
      if (field->sizes != nullptr && map_.resize(map_, resized, *field, breach.nearest_valid()))
        all.emplace_back(breach, sealed(mapper_, std::move(resized)));
      if (!field->is_integer()) continue;
      Buffer in_place = file_;
      map_.set(in_place, *field, breach.nearest_valid());
      all.emplace_back(breach, sealed(mapper_, std::move(in_place)));
    }
    // Of two fields that contradict each other, the wrong one is that whose repair leaves less.
    std::multimap<std::size_t, std::pair<Breach, Buffer>> ranked;
    for (auto& repair : all) {
      const std::vector<Breach> left = breaches_of(mapper_, repair.second);
      const auto is_left = [&](const Breach& other) { return is_alike(other, repair.first); };
      if (std::none_of(left.begin(), left.end(), is_left))
        ranked.emplace(count_of(left), std::move(repair));
    }
    all.clear();
    for (auto& [left, repair] : ranked) all.push_back(std::move(repair));
    return all;
  }

  [[nodiscard]] const Breach& gravest_at(const Range& field) const {
    return *std::find_if(breaches.begin(), breaches.end(),
                         [&](const Breach& one) { return one.field.offset == field.offset; });
  }

  // Empty where the breach is in nothing that can be taken out.
  [[nodiscard]] Buffer without(const Breach& breach) const {
    const Structure* around = removable_around(map_, breach.field);
    if (around == nullptr) return {};
    Buffer shorter = file_;
    map_.remove(shorter, *around);
    return sealed(mapper_, std::move(shorter));
  }

  // The nearest valid count may be far from the true one, and meet the fault again. Where a rule
  // gives no bounds, as for an id, the same field of other structures has values that keep it.
  [[nodiscard]] bool is_needed(const Breach& breach) const {
    const Field* field = map_.field_at(breach.field.offset);
    if (field == nullptr || !field->is_integer()) return false;
    std::set<std::uint64_t> values{breach.least};
    for (const Field& other : map_.fields) {
      if (breach.has_bounds() || values.size() > most_other_values) break;
      if (other.name == field->name && other.size == field->size &&
          map_.structures[other.structure].name == map_.structures[field->structure].name)
        values.insert(map_.get(file_, other));
    }
    values.erase(breach.field.value);
    return std::any_of(values.begin(), values.end(), [&](std::uint64_t value) {
      Buffer changed = file_;
      map_.set(changed, *field, value);
      return !is_finding(trials_.run(sealed(mapper_, std::move(changed))).verdict);
    });
  }

  // Whether it has the same fault, and fewer breaches, or one that lay hidden behind the only one.
  [[nodiscard]] bool is_simpler(const Buffer& other) const {
    if (other.empty()) return false;
    const std::vector<Breach> left = breaches_of(mapper_, other);
    const bool gets_further =
        count_ == 1 && count_of(left) == 1 && left[0].rule != breaches[0].rule;
    return (count_of(left) < count_ || gets_further) && trials_.shows_fault(other);
  }

  std::vector<Breach> breaches;
  bool is_all_checked = false;

 private:
  static std::size_t count_of(const std::vector<Breach>& all) {
    return static_cast<std::size_t>(std::count_if(
        all.begin(), all.end(), [](const Breach& one) { return !one.is_another_side; }));
  }

  Trials& trials_;
  Mapper mapper_;
  const Buffer& file_;
  FormatMap map_;
  std::size_t count_ = count_of(breaches_of(mapper_, file_));
};

bool is_mended(Trials& trials, const Buffer& file) {
  return !file.empty() && reads(trials.run(file)) && trials.confirms(file);
}

// For a fault that two or three breaches cause each by itself, or that one hides from another.
std::optional<Explanation> repair_in_turn(Trials& trials, const Buffer& failing) {
  Explanation explanation{{}, failing, failing};
  while (explanation.cause.size() < most_culprits) {
    std::vector<std::pair<Breach, Buffer>> repairs = Round{trials, explanation.mended}.repairs();
    if (repairs.empty() || repairs[0].second.size() != failing.size()) break;
    explanation.cause.push_back(blame(repairs[0].first, failing));
    explanation.mended = std::move(repairs[0].second);
    if (is_mended(trials, explanation.mended)) return explanation;
  }
  return {};
}

// Of each rule the first breach, and of its sides one that `is_changed` picks.
Cause cause_among(const std::vector<Breach>& breaches, Bytes failing, const Cause& changed) {
  const auto is_changed = [&](const Breach& breach) {
    return std::any_of(changed.begin(), changed.end(),
                       [&](const Culprit& one) { return one.place.offset == breach.field.offset; });
  };
  std::vector<Breach> chosen;
  for (const Breach& breach : breaches) {
    const auto same = std::find_if(chosen.begin(), chosen.end(),
                                   [&](const Breach& one) { return one.rule == breach.rule; });
    if (same == chosen.end()) {
      chosen.push_back(breach);
    } else if (!is_changed(*same) && is_changed(breach)) {
      *same = breach;
    }
  }
  const auto others = std::stable_partition(chosen.begin(), chosen.end(), is_changed);
  // Those that follow are mostly its echo.
  chosen.erase(others == chosen.begin() && !chosen.empty() ? others + 1 : others, chosen.end());
  Cause cause;
  for (const Breach& breach : chosen) {
    if (cause.size() < most_culprits) cause.push_back(blame(breach, failing));
  }
  return cause;
}

// A length that was changed alone displaces all that follows it, and those breaches may be beside
// the point. Empty unless the fault also shows where what it measures has changed with it.
Buffer resized_instead(Trials& trials, const Descent& descent) {
  if (descent.fields.size() != 1 || !descent.fields[0].number) return {};
  const FormatMap map = trials.mapper()(descent.mended);
  const Field* field = map.field_at(descent.fields[0].place.offset);
  Buffer file = descent.mended;
  if (field == nullptr || field->sizes == nullptr ||
      !map.resize(map, file, *field, *descent.fields[0].number))
    return {};
  file = sealed(trials.mapper(), std::move(file));
  return trials.shows_fault(file) ? file : Buffer{};
}

}  // namespace

RuleSearch search_breaches(Trials& trials, Buffer failing, const std::optional<Descent>& descent) {
  if (Buffer resized = descent ? resized_instead(trials, *descent) : Buffer{}; !resized.empty())
    failing = std::move(resized);
  for (std::size_t count = 0; count < most_rounds && !trials.is_over(); ++count) {
    const Round round{trials, failing};
    if (round.breaches.empty()) return {{}, std::move(failing), round.is_all_checked};
    std::vector<std::pair<Breach, Buffer>> repairs = round.repairs();
    // The field that is known to have changed is the wrong one.
    std::stable_partition(repairs.begin(), repairs.end(), [&](const auto& repair) {
      return descent &&
             std::any_of(descent->fields.begin(), descent->fields.end(), [&](const Culprit& one) {
               return one.place.offset == repair.first.field.offset;
             });
    });
    Buffer simpler;
    std::optional<Culprit> needed;
    for (auto& [breach, repaired] : repairs) {
      if (round.is_simpler(repaired)) {
        simpler = std::move(repaired);
        break;
      }
      if (is_mended(trials, repaired))
        return {Explanation{
            {blame(round.gravest_at(breach.field), failing)}, failing, std::move(repaired)}};
      if (!needed && !trials.fault().is_a_refusal() &&
          trials.run(repaired).verdict == Verdict::rejected)
        needed = blame(round.gravest_at(breach.field), failing);
    }
    for (auto breach = round.breaches.begin(); simpler.empty() && breach != round.breaches.end();
         ++breach) {
      if (Buffer shorter = round.without(*breach); round.is_simpler(shorter))
        simpler = std::move(shorter);
    }
    if (!simpler.empty()) {
      failing = std::move(simpler);
      continue;
    }
    if (descent)
      return {Explanation{cause_among(round.breaches, failing, descent->fields), failing,
                          descent->mended}};
    if (std::optional<Explanation> found = repair_in_turn(trials, failing)) return {found};
    const Breach& first = round.breaches[0];
    const Result& result = trials.fault().result;
    const bool leaks_in_refusing = result.verdict == Verdict::leak && !result.counts.opened;
    if (is_refused(result) || leaks_in_refusing ? first.rule->is_an_error()
                                                : !needed && round.is_needed(first))
      needed = blame(first, failing);
    return {{}, std::move(failing), false, needed};
  }
  return {{}, std::move(failing)};
}

void name_rules(Explanation& explanation, Mapper mapper) {
  // Such a map goes on past a breach that a library may overlook.
  std::vector<Breach> mended = mapper(explanation.failing, Purpose::explaining).breaches;
  const std::vector<Breach> left = mapper(explanation.mended, Purpose::explaining).breaches;
  std::erase_if(mended, [&](const Breach& breach) {
    return std::any_of(left.begin(), left.end(),
                       [&](const Breach& other) { return is_alike(breach, other); });
  });
  if (!mended.empty())
    explanation.cause = cause_among(mended, explanation.failing, explanation.cause);
}

bool shows_without_encoded_values(Trials& trials, const Buffer& failing) {
  const FormatMap map = trials.mapper()(failing);
  if (map.encoded.empty()) return true;
  Buffer unwritten = failing;
  Buffer zeroed = failing;
  std::set<std::uint64_t> starts;
  for (const Range& values : map.encoded) {
    std::fill_n(&zeroed[values.offset], values.size, 0);
    starts.insert(values.offset);
  }
  for (const Pointer& pointer : map.pointers) {
    if (starts.contains(pointer.target.offset)) map.set(unwritten, pointer.address, unlimited);
  }
  // Zeros are no valid values either, but a decoder that does not mind them is not at fault.
  const Buffer& without = unwritten != failing ? unwritten : zeroed;
  return trials.shows_fault(sealed(trials.mapper(), without));
}

}  // namespace scifuzz::repro
