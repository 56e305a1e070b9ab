#include "stress/variants.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "io/progress.h"
#include "process/interrupt.h"
#include "support/boundary_values.h"

namespace scifuzz::repro {

using enum Variant::Damage;

Variants::Variants(Mapper mapper, Buffer file)
    : mapper_(mapper), file_(std::move(file)), map_(mapper(file_)) {
  plan_cuts();
  plan_fields();
  const std::hash<std::string_view> hash;
  std::unordered_set<std::size_t> seen{hash(as_text(file_))};
  std::vector<Variant> distinct;
  for (Variant& variant : variants_) {
    if (stop_requested()) throw Interrupted{};
    show_progress(
        fmt::format("deriving variants: {} of at most {}", distinct.size(), variants_.size()));
    if (seen.insert(hash(as_text(content(variant)))).second) distinct.push_back(std::move(variant));
  }
  variants_ = std::move(distinct);
}

void Variants::plan_cuts() {
  std::map<std::uint64_t, std::string> cuts;
  for (const Structure& structure : map_.structures) {
    cuts.emplace(structure.offset, fmt::format("before {}", structure.name));
  }
  for (const Structure& structure : map_.structures) {
    cuts.emplace(structure.end(), fmt::format("after {}", structure.name));
  }
  for (const Field& field : map_.fields) {
    if (field.kind != FieldKind::data) continue;
    cuts.emplace(field.offset + field.size / 2,
                 fmt::format("within {}", map_.structures[field.structure].name));
  }
  if (!file_.empty()) cuts.emplace(file_.size() - 1, "before the last byte");
  for (const auto& [size, place] : cuts) {
    const std::string description = fmt::format("cut at {}, {}", size, place);
    variants_.push_back({cut, {size, 0}, 0, description});
    variants_.push_back({cut_and_mended, {size, 0}, 0, description + ", length mended"});
  }
}

void Variants::plan_fields() {
  for (const Field& field : map_.fields) {
    const std::string name = fmt::format("{}: {} at {}", map_.structures[field.structure].name,
                                         field.name, field.offset);
    if (field.is_integer()) {
      for (const std::uint64_t number : boundary_values(map_, file_, field)) {
        variants_.push_back(
            {value, field, number,
             fmt::format(fmt::runtime(number < 0x10000 ? "{} = {}" : "{} = {:#x}"), name, number)});
      }
    } else if (field.kind == FieldKind::text || field.kind == FieldKind::data) {
      for (const std::uint64_t byte : {0U, field.kind == FieldKind::text ? 0x41U : 0xffU}) {
        variants_.push_back({fill, field, byte, fmt::format("{} filled with {:#04x}", name, byte)});
      }
    }
  }
}

Buffer Variants::content(const Variant& variant) const {
  Buffer damaged = file_;
  const Range& field = variant.field;
  switch (variant.damage) {
    case cut: damaged.resize(field.offset); return damaged;
    case cut_and_mended: map_.truncate(damaged, field.offset); break;
    case value: map_.set(damaged, field, variant.value); break;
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

}  // namespace scifuzz::repro
