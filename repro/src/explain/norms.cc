#include "explain/norms.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scifuzz::repro {
namespace {

constexpr double breach_oddness = 10;
constexpr double vague_breach_oddness = 4;  // without values that would mend it
constexpr double dangling_oddness = 5;
constexpr double new_neighbour_oddness = 0.5;
// For each bit that a value is wider than any known one.
constexpr double width_oddness = 0.5;
constexpr double most_width_oddness = 8;
// What a field is worth. Without it, a repair that hides the damage would look as good as any.
constexpr double field_credit = 1;

std::size_t mixed(std::size_t one, std::size_t other) {
  return (one ^ other) * 0x9e3779b97f4a7c15 + (one >> 29);
}

std::size_t kind_of(const FormatMap& map, const Field& field) {
  const std::hash<std::string_view> hash;
  return mixed(hash(map.structures[field.structure].name), hash(field.name));
}

bool is_all_ones(const Field& field, std::uint64_t value) {
  return value == unlimited >> (64 - 8 * field.size);
}

// Calls visit(index, kind, value, neighbours) for each integer field.
template <typename Visit>
void for_each_integer(const FormatMap& map, Bytes file, Visit visit) {
  std::size_t before = 0;
  for (std::size_t index = 0; index < map.fields.size(); ++index) {
    const Field& field = map.fields[index];
    if (!field.is_integer()) continue;
    const std::size_t kind = kind_of(map, field);
    const std::uint64_t value = map.get(file, field);
    const std::size_t own = mixed(kind, field.kind == FieldKind::address ? 0 : value);
    const bool opens = field.offset == map.structures[field.structure].offset;
    visit(index, kind, value, mixed(own, opens ? 0 : before));
    before = own;
  }
}

}  // namespace

Norms::Norms(Mapper mapper, const std::vector<fs::path>& valid_files) {
  for (const fs::path& path : valid_files) {
    const Buffer file = read_file(path);
    learn(mapper(file, Purpose::explaining), file, 1);
  }
}

void Norms::learn_repeats(const FormatMap& map, Bytes file) { learn(map, file, 2); }

void Norms::learn(const FormatMap& map, Bytes file, unsigned least_count) {
  std::unordered_map<std::size_t, unsigned> seen;
  for_each_integer(
      map, file,
      [&](std::size_t index, std::size_t key, std::uint64_t value, std::size_t neighbours) {
        if (++seen[neighbours] == least_count) neighbours_.insert(neighbours);
        if (++seen[mixed(value, key)] != least_count) return;
        Kind& kind = kinds_[key];
        ++kind.counts[value];
        ++kind.total;
        if (!is_all_ones(map.fields[index], value)) {
          kind.widest = std::max(kind.widest, static_cast<int>(std::bit_width(value)));
        }
      });
}

std::vector<double> Norms::oddness(const FormatMap& map, Bytes file) const {
  std::unordered_set<std::uint64_t> starts;
  for (const Structure& structure : map.structures)
    starts.insert(structure.offset - map.base_address);
  std::unordered_map<std::uint64_t, double> against_rules;
  for (const Breach& breach : map.breaches)
    against_rules[breach.field.offset] +=
        breach.has_bounds() ? breach_oddness : vague_breach_oddness;

  std::vector<double> odd(map.fields.size());
  for_each_integer(
      map, file,
      [&](std::size_t index, std::size_t key, std::uint64_t value, std::size_t neighbours) {
        const Field& field = map.fields[index];
        if (const auto found = against_rules.find(field.offset); found != against_rules.end())
          odd[index] = found->second;
        if (field.kind == FieldKind::address) {
          if (!is_all_ones(field, value) && !starts.contains(value)) odd[index] += dangling_oddness;
          return;
        }
        if (!neighbours_.contains(neighbours)) odd[index] += new_neighbour_oddness;
        const auto kind = kinds_.find(key);
        if (kind == kinds_.end() || kind->second.counts.contains(value)) return;
        // A new value is odd in a field that has few.
        const auto& [counts, total, widest] = kind->second;
        odd[index] += std::log2(static_cast<double>(total) / static_cast<double>(counts.size())) +
                      std::clamp(width_oddness * (static_cast<int>(std::bit_width(value)) - widest),
                                 0.0, most_width_oddness);
      });
  return odd;
}

double Norms::health(const FormatMap& map, Bytes file) const {
  const std::vector<double> odd = oddness(map, file);
  double sum = 0;
  for (std::size_t index = 0; index < odd.size(); ++index) {
    // Zeros can be parsed as anything.
    sum += (map.get(file, map.fields[index]) != 0 ? field_credit : 0) - odd[index];
  }
  return sum;
}

std::vector<std::uint64_t> Norms::usual_values(const FormatMap& map, const Field& field) const {
  const auto kind = kinds_.find(kind_of(map, field));
  if (kind == kinds_.end()) return {};
  const std::map<std::uint64_t, unsigned>& counts = kind->second.counts;
  std::vector<std::uint64_t> values;
  values.reserve(counts.size());
  for (const auto& [value, count] : counts) values.push_back(value);
  std::stable_sort(values.begin(), values.end(),
                   [&](std::uint64_t a, std::uint64_t b) { return counts.at(a) > counts.at(b); });
  return values;
}

}  // namespace scifuzz::repro
