#pragma once

#include <string>

#include "formats/registry.h"

namespace scifuzz::test {

// What holds for the map of any bytes. Returns the first property that is broken, or nothing.
inline std::string broken_property(Mapper mapper, Bytes file) {
  const FormatMap map = mapper(file);
  const auto inside = [&](const Range& range) {
    return range.offset <= file.size() && range.size <= file.size() - range.offset;
  };
  for (const Structure& structure : map.structures) {
    if (!inside(structure)) return "a structure lies outside the file";
  }
  for (const Field& field : map.fields) {
    const Structure& structure = map.structures.at(field.structure);
    if (field.size == 0 || field.offset < structure.offset || field.end() > structure.end()) {
      return "a field lies outside its structure";
    }
  }
  for (const Checksum& checksum : map.checksums) {
    if (!inside(checksum.field) || !inside(checksum.covered)) return "a checksum lies outside";
  }
  for (const Measure& measure : map.measures) {
    if (!inside(measure.field) || !inside(measure.part))
      return "a measured part lies outside the file";
  }
  const std::size_t choice = hash_of(file);
  for (const Breach& breach :
       mapper(file, choice % 4 == 0 ? Purpose::explaining : Purpose::validating).breaches) {
    if (!inside(breach.field)) return "a field that breaks a rule lies outside the file";
    if (breach.field.name.empty())
      return "a breach of " + std::string(breach.rule->id) + " names no field";
  }
  for (const Range& range : map.opaque_ranges(file.size())) {
    if (!inside(range)) return "an opaque range lies outside the file";
  }

  // The sanitizers watch these.
  Buffer copy(file.begin(), file.end());
  map.repair_checksums(copy);
  if (!map.checksums.empty() && !map.is_right(copy, map.checksums.back()))
    return "a checksum is wrong after its repair";
  unsigned removals = 0;
  for (const Structure& structure : map.structures) {
    if (structure.removal && ++removals < 100) map.remove(copy, structure);
  }
  if (copy.size() != file.size()) return "an edit changed the size";
  map.truncate(copy, file.size() / 2);
  if (!map.fillers.empty()) {
    Buffer shorter(file.begin(), file.end());
    map.cut_out(shorter, map.fillers[file.size() % map.fillers.size()]);
  }
  std::vector<const Field*> sizes;
  for (const Field& field : map.fields) {
    if (field.is_integer() && field.sizes != nullptr) sizes.push_back(&field);
  }
  // A resize maps the file again, up to three times.
  if (sizes.empty() || file.size() > 4 * kibibyte) return {};
  const Field& field = *sizes[choice % sizes.size()];
  const std::span<const std::uint64_t> values = field.sizes_to_try();
  Buffer resized(file.begin(), file.end());
  if (!map.resize(map, resized, field, values[(choice >> 32) % values.size()]) &&
      as_text(resized) != as_text(file)) {
    return "a resize that was refused changed the file";
  }
  return {};
}

inline std::string broken_by_remodelling(const Format& format, Bytes file) {
  if (format.remodel != nullptr && file.size() <= 8 * kibibyte) {
    Buffer remodelled(file.begin(), file.end());
    Random random{hash_of(file)};
    if (!format.remodel(format.map(file), remodelled, random) &&
        as_text(remodelled) != as_text(file)) {
      return "a remodelling that was refused changed the file";
    }
  }
  return {};
}

}  // namespace scifuzz::test
