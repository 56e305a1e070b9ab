#include "fixes/neighbours.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "base/text.h"
#include "mutate/boundary_values.h"

namespace scifuzz::repro {
namespace {

// Of one kind of structure in one file. The rest are mostly alike.
constexpr unsigned fields_of_a_kind = 2;

struct Guilt {
  Culprit culprit;
  std::optional<Breach> rule;
  std::uint64_t valid;
};

// A patch that draws the line in the wrong place lets through what is just beyond the right one.
std::vector<std::uint64_t> telling_values(const Guilt& guilt) {
  const std::uint64_t value = guilt.culprit.number.value_or(0);
  const std::uint64_t edge = guilt.rule && guilt.rule->has_bounds()
                                 ? std::clamp(value, guilt.rule->least, guilt.rule->most)
                                 : guilt.valid;
  return {value > edge ? edge + 1 : edge - 1, value, std::midpoint(edge, value)};
}

std::vector<std::uint64_t> many_values(const Guilt& guilt, const FormatMap& map, Bytes file,
                                       const Field& field) {
  std::vector<std::uint64_t> values = telling_values(guilt);
  const std::uint64_t edge = values.front();
  for (std::uint64_t step = 1; step != 0; step *= 2)
    values.insert(values.end(), {edge + step, edge - step});
  for (const std::uint64_t value : boundary_values(map, file, field)) values.push_back(value);
  return values;
}

Kinship kinship_of(const Guilt& guilt, const FormatMap& map, std::uint64_t changed_offset) {
  const Field* field = map.field_at(changed_offset);
  const Breach* breach = map.breach_at(changed_offset);
  if (field == nullptr || breach == nullptr) return Kinship::none;
  const bool is_in_its_like = map.structures[field->structure].name == guilt.culprit.structure;
  const bool is_alike = field->name == guilt.culprit.field && guilt.rule &&
                        (is_in_its_like || breach->rule == guilt.rule->rule);
  if (is_alike) return Kinship::same_cause;
  return is_in_its_like ? Kinship::same_structure : Kinship::none;
}

class Walk {
 public:
  Walk(Mapper mapper, const std::function<bool(Neighbouring)>& visit)
      : mapper_(mapper), visit_(visit) {}

  [[nodiscard]] bool goes_on() const { return goes_on_; }

  void vary(const Guilt& guilt, const FormatMap& map, const Buffer& file, const Field& field,
            const std::vector<std::uint64_t>& values) {
    for (const std::uint64_t value : values) {
      if (!goes_on_ || value > unlimited >> (64 - 8 * field.size)) continue;
      Buffer resized = file;
      if (map.resize != nullptr && map.resize(map, resized, field, value))
        offer(guilt, field, std::move(resized));
      Buffer in_place = file;
      map.set(in_place, field, value);
      offer(guilt, field, std::move(in_place));
    }
  }

 private:
  void offer(const Guilt& guilt, const Field& field, Buffer file) {
    const FormatMap map = mapper_(file, Purpose::explaining);
    map.repair_checksums(file);
    if (!goes_on_ || !seen_.insert(fingerprint(file)).second) return;
    const Kinship kinship = kinship_of(guilt, map, field.offset);
    goes_on_ = visit_({std::move(file), kinship});
  }

  Mapper mapper_;
  const std::function<bool(Neighbouring)>& visit_;
  std::set<std::string> seen_;
  bool goes_on_ = true;
};

void vary_the_file_itself(Walk& walk, const Guilt& guilt, const Explanation& explanation,
                          Mapper mapper) {
  for (const Buffer* file : {&explanation.failing, &explanation.mended}) {
    const FormatMap map = mapper(*file);
    for (const Field& field : map.fields) {
      const Range& place = guilt.culprit.place;
      if (!field.is_integer() || field.offset != place.offset || !guilt.culprit.number) continue;
      walk.vary(guilt, map, *file, field, many_values(guilt, map, *file, field));
    }
  }
  // A check of one field can miss the same fault through the field beside it.
  for (const Buffer* file : {&explanation.mended, &explanation.failing}) {
    const FormatMap map = mapper(*file);
    const Field* guilty = map.field_at(guilt.culprit.place.offset);
    for (const Field& field : map.fields) {
      if (guilty == nullptr || field.structure != guilty->structure || !field.is_integer())
        continue;
      walk.vary(guilt, map, *file, field, boundary_values(map, *file, field));
    }
  }
}

void vary_a_valid_file(Walk& walk, const Guilt& guilt, const Buffer& file, Mapper mapper) {
  const FormatMap map = mapper(file);
  std::map<std::string_view, unsigned> varied;
  for (const Field& field : map.fields) {
    if (field.name != guilt.culprit.field || !field.is_integer()) continue;
    if (++varied[map.structures[field.structure].name] <= fields_of_a_kind)
      walk.vary(guilt, map, file, field, telling_values(guilt));
  }
}

}  // namespace

void for_each_neighbour(const Explanation& explanation, Mapper mapper,
                        const std::vector<fs::path>& valid_files,
                        const std::function<bool(Neighbouring)>& visit) {
  const FormatMap map = mapper(explanation.failing, Purpose::explaining);
  std::vector<Guilt> guilts;
  for (const Culprit& culprit : explanation.cause) {
    const Breach* rule = map.breach_at(culprit.place.offset);
    const bool is_there = culprit.place.end() <= explanation.mended.size();
    guilts.push_back({culprit, rule != nullptr ? std::optional{*rule} : std::nullopt,
                      is_there ? map.get(explanation.mended, culprit.place) : 0});
  }
  Walk walk{mapper, visit};
  for (const Guilt& guilt : guilts) vary_the_file_itself(walk, guilt, explanation, mapper);
  for (const fs::path& path : valid_files) {
    for (const Guilt& guilt : guilts) {
      if (walk.goes_on() && guilt.culprit.number)
        vary_a_valid_file(walk, guilt, read_file(path), mapper);
    }
  }
}

}  // namespace scifuzz::repro
