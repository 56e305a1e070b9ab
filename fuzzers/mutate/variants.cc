#include "mutate/variants.h"

#include <algorithm>
#include <map>

#include "formats/tokens.h"
#include "mutate/boundary_values.h"

namespace scifuzz {

using enum Variant::Damage;

Variants::Variants(Mapper mapper, Buffer file)
    : mapper_(mapper), file_(std::move(file)), map_(mapper(file_)) {
  plan_cuts();
  plan_fields();
}

void Variants::plan_cuts() {
  std::map<std::uint64_t, Variant> cuts;
  const auto add = [&](std::uint64_t size, std::string_view place, std::string_view structure) {
    cuts.emplace(size, Variant{cut, {size, 0}, 0, structure, place});
  };
  for (const Structure& one : map_.structures) add(one.offset, "before", one.name);
  for (const Structure& one : map_.structures) add(one.end(), "after", one.name);
  for (const Field& field : map_.fields) {
    if (field.kind != FieldKind::data) continue;
    add(field.offset + field.size / 2, "within", map_.structures[field.structure].name);
  }
  if (!file_.empty()) add(file_.size() - 1, "before", "the last byte");
  for (const auto& [size, variant] : cuts) {
    variants_.push_back(variant);
    variants_.emplace_back(variant).damage = cut_and_mended;
  }
}

void Variants::plan_fields() {
  for (const Field& field : map_.fields) {
    const std::string_view structure = map_.structures[field.structure].name;
    if (field.is_integer()) {
      for (const std::uint64_t number : boundary_values(map_, file_, field)) {
        variants_.push_back({value, field, number, structure, field.name});
      }
    } else if (field.kind == FieldKind::text || field.kind == FieldKind::data) {
      for (const std::uint64_t byte : {0U, field.kind == FieldKind::text ? 0x41U : 0xffU}) {
        variants_.push_back({fill, field, byte, structure, field.name});
      }
    }
    if (map_.resize == write_number) plan_sizes(field);
  }
}

void Variants::plan_sizes(const Field& field) {
  for (const std::uint64_t size : field.sizes_to_try()) {
    if (size != map_.get(file_, field))
      variants_.push_back(
          {resized, field, size, map_.structures[field.structure].name, field.name});
  }
}

void Variants::plan_resizing() {
  // In a format of text, those are its boundary values, and planned already.
  if (map_.resize == nullptr || map_.resize == write_number) return;
  for (const Field& field : map_.fields) plan_sizes(field);
}

Buffer Variants::content(const Variant& variant) const {
  Buffer damaged = file_;
  const Range& field = variant.field;
  switch (variant.damage) {
    case cut: damaged.resize(field.offset); return damaged;
    case cut_and_mended: map_.truncate(damaged, field.offset); break;
    case value: map_.set(damaged, field, variant.value); break;
    case resized:
      if (!map_.resize(map_, damaged, *map_.field_at(field.offset), variant.value)) return {};
      break;
    case fill:
      std::fill_n(&damaged[field.offset], field.size, static_cast<std::uint8_t>(variant.value));
  }
  mapper_(damaged).repair_checksums(damaged);
  return damaged;
}

bool Variants::is_incomplete(const Variant& variant) const {
  return variant.damage == cut &&
         !std::binary_search(map_.valid_ends.begin(), map_.valid_ends.end(), variant.field.offset);
}

}  // namespace scifuzz
