#include "explain/repairs.h"

#include <algorithm>
#include <map>
#include <set>

namespace scifuzz::repro {
namespace {

constexpr std::size_t kept_repairs = 3;
constexpr std::size_t usual_values_tried = 8;
constexpr std::uint64_t small_numbers = 160;
constexpr std::size_t most_addresses = 64;
constexpr double plainly_odd = 3;

// How many of its structures have content.
std::size_t weight(const FormatMap& map) { return map.structures.size() - map.fillers.size(); }

// A structure that nothing points to any more begins within what the map could not place.
void add_lost_addresses(const FormatMap& map, Bytes file, std::vector<std::uint64_t>& values) {
  std::size_t added = 0;
  for (const Range& gap : map.opaque_ranges(file.size())) {
    const std::size_t start = as_text(file.first(gap.end())).find_first_not_of('\0', gap.offset);
    if (start == std::string_view::npos || ++added > most_addresses) continue;
    values.insert(values.end(), {gap.offset - map.base_address, start - map.base_address});
  }
}

}  // namespace

Buffer Repair::applied_to(const FormatMap& map, Bytes file) const {
  Buffer changed(file.begin(), file.end());
  if (resizes) {
    map.resize(map, changed, field, value);
  } else {
    map.set(changed, field, value);
  }
  return changed;
}

RepairPlanner::RepairPlanner(Mapper mapper, Bytes file, Norms norms)
    : mapper_(mapper),
      file_(file),
      map_(mapper(file, Purpose::explaining)),
      norms_(std::move(norms)) {
  norms_.learn_repeats(map_, file_);
  health_ = norms_.health(map_, file_);
  oddness_ = norms_.oddness(map_, file_);
}

std::vector<Field> RepairPlanner::by_oddness(const std::vector<bool>& suspects) const {
  const std::vector<double>& odd = oddness_;
  // A wrong size or flag can look usual itself, and show only in the fields that it displaces.
  double following = 0;
  std::multimap<double, Field, std::greater<>> ordered;
  for (std::size_t index = odd.size(); index-- > 0;) {
    if (suspects[index] && map_.fields[index].is_integer())
      ordered.emplace(odd[index] + following, map_.fields[index]);
    following = 0.7 * std::max(following, 0.5 * odd[index]);
  }
  std::vector<Field> fields;
  fields.reserve(ordered.size());
  for (const auto& [oddness, field] : ordered) fields.push_back(field);
  return fields;
}

// The likelier first, since of two that leave the file as healthy the first is taken.
std::vector<std::uint64_t> RepairPlanner::candidates(const Field& field, bool is_thorough) const {
  const std::uint64_t current = map_.get(file_, field);
  const std::uint64_t all_ones = unlimited >> (64 - 8 * field.size);
  std::vector<std::uint64_t> values;
  for (const Breach& breach : map_.breaches) {
    if (breach.field.offset == field.offset) values.push_back(breach.nearest_valid());
  }
  if (field.kind == FieldKind::address) {
    add_lost_addresses(map_, file_, values);
    values.push_back(all_ones);
  } else {
    std::vector<std::uint64_t> usual = norms_.usual_values(map_, field);
    usual.resize(std::min(usual.size(), is_thorough || field.kind == FieldKind::code
                                            ? 4 * usual_values_tried
                                            : usual_values_tried));
    values.insert(values.end(), usual.begin(), usual.end());
    for (std::uint64_t byte = 0; byte < field.size; ++byte)
      values.push_back(current & ~(0xffULL << 8 * byte));
    values.insert(values.end(), {current & 0xff, current - 1, current + 1, current / 2, 1, 0});
  }
  if (is_thorough || field.kind == FieldKind::flags) {
    for (std::uint64_t bit = 0; bit < 8 * field.size; ++bit)
      values.push_back(current ^ 1ULL << bit);
  }
  const bool measures = field.kind >= FieldKind::rank && field.kind <= FieldKind::size;
  for (std::uint64_t small = 1; is_thorough && measures && small < small_numbers; ++small) {
    values.insert(values.end(), {small, 8 * small});
  }
  std::set<std::uint64_t> seen{current};
  std::erase_if(
      values, [&](std::uint64_t value) { return value > all_ones || !seen.insert(value).second; });
  return values;
}

// A library reads any file from which the damaged object has been cut off. That is no cause. What a
// count that is too high has made up is mostly odd, and may go.
bool RepairPlanner::hides_sound_parts(const FormatMap& after) const {
  std::vector<std::uint64_t> left;
  left.reserve(after.structures.size());
  for (const Structure& structure : after.structures) left.push_back(structure.offset);
  std::sort(left.begin(), left.end());
  std::map<std::size_t, bool> is_odd;  // by lost structure
  for (std::size_t index = 0; index < map_.fields.size(); ++index) {
    const Field& field = map_.fields[index];
    if (field.is_integer() &&
        !std::binary_search(left.begin(), left.end(), map_.structures[field.structure].offset)) {
      is_odd[field.structure] |= oddness_[index] >= plainly_odd;
    }
  }
  const auto odd = static_cast<std::size_t>(
      std::count_if(is_odd.begin(), is_odd.end(), [](const auto& entry) { return entry.second; }));
  // A size that has been too large or too small has had other things parsed in their place.
  return is_odd.size() - odd > odd && weight(after) < weight(map_);
}

std::vector<Repair> RepairPlanner::plan(const Field& field, bool is_thorough) const {
  std::vector<Repair> repairs;
  for (const std::uint64_t value : candidates(field, is_thorough)) {
    for (const bool resizes : {false, true}) {
      // Only a file that was written that way has all that follows in the right place.
      if (resizes && (map_.resize == nullptr || map_.breach_at(field.offset) == nullptr)) continue;
      Repair repair{field, value, resizes};
      const Buffer changed = repair.applied_to(map_, file_);
      if (resizes && changed.size() == file_.size()) continue;
      const FormatMap after = mapper_(changed, Purpose::explaining);
      if (!resizes && hides_sound_parts(after)) continue;
      // The value will be called valid.
      if (after.breach_at(field.offset) != nullptr && map_.breach_at(field.offset) == nullptr)
        continue;
      repair.gain = norms_.health(after, changed) - health_;
      repairs.push_back(repair);
    }
  }
  std::stable_sort(repairs.begin(), repairs.end(),
                   [](const Repair& a, const Repair& b) { return a.gain > b.gain; });
  repairs.resize(std::min(repairs.size(), kept_repairs));
  return repairs;
}

}  // namespace scifuzz::repro
