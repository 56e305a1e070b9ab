#include "mutate/field_examples.h"

#include <map>

namespace scifuzz {
namespace {

constexpr std::size_t most_places = 6;
constexpr std::size_t largest_example = 32 * kibibyte;

// A change to these is refused, repaired or ignored.
bool is_inert(const Field& field) {
  return field.kind == FieldKind::signature || field.kind == FieldKind::checksum ||
         field.kind == FieldKind::reserved;
}

}  // namespace

void FieldExamples::offer(Bytes file, const Mapper& mapper) {
  if (file.size() > largest_example) return;
  FormatMap map = mapper(file, Purpose::explaining);
  if (!map.breaches.empty()) return;
  Random random{static_cast<unsigned>(hash_of(file))};
  std::map<std::size_t, std::vector<std::uint32_t>> fields_by_name;
  for (std::uint32_t index = 0; index < map.fields.size(); ++index) {
    const Field& field = map.fields[index];
    if (is_inert(field)) continue;
    fields_by_name[hash_of(as_bytes(map.structures[field.structure].name)) * 31 +
                   hash_of(as_bytes(field.name))]
        .push_back(index);
  }
  const auto example =
      std::make_shared<const Example>(Example{{file.begin(), file.end()}, std::move(map)});
  for (auto& [name, fields] : fields_by_name) {
    const auto [entry, is_new] = kind_by_name_.try_emplace(name, kinds_.size());
    Kind& kind = is_new ? kinds_.emplace_back() : kinds_[entry->second];
    // Every file that has been offered is as likely to be kept.
    const std::uint64_t slot =
        kind.offers < most_places ? kind.offers : random.below(kind.offers + 1);
    ++kind.offers;
    if (slot == kind.places.size() && slot < most_places) kind.places.emplace_back();
    if (slot < most_places) kind.places[slot] = {example, std::move(fields)};
  }
}

std::optional<FieldExamples::Choice> FieldExamples::choose(Random& random) const {
  if (kinds_.empty()) return {};
  const Place& place = random.pick(random.pick(kinds_).places);
  return Choice{*place.example, place.example->map.fields[random.pick(place.fields)]};
}

}  // namespace scifuzz
