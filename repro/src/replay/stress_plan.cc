#include "replay/stress_plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace scifuzz::repro {
namespace {

// A changed length moves a structure's checksum, which only mapping the variant finds. That costs
// more the larger the file, so in a large one the checksums are repaired where they were.
constexpr std::uint64_t largest_mapped_again = 64 * kibibyte;
constexpr std::uint64_t block_size = 4 * kibibyte;

Changes differences(Bytes original, Bytes damaged, const std::vector<Range>& suspects) {
  Changes changes{damaged.size()};
  for (const Range& range : suspects) {
    const auto end = damaged.begin() + static_cast<std::ptrdiff_t>(
                                           std::min<std::uint64_t>(range.end(), damaged.size()));
    auto ours = damaged.begin() +
                static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(range.offset, damaged.size()));
    const auto theirs = [&](auto at) { return original.begin() + (at - damaged.begin()); };
    while ((ours = std::mismatch(ours, end, theirs(ours)).first) != end) {
      const auto run_end = std::mismatch(ours, end, theirs(ours), std::not_equal_to{}).first;
      changes.runs[static_cast<std::uint64_t>(ours - damaged.begin())].assign(ours, run_end);
      ours = run_end;
    }
  }
  return changes;
}

std::size_t hash_of(const Changes& changes) {
  std::string text = std::to_string(changes.size);
  for (const auto& [offset, run] : changes.runs)
    (text += fmt::format(" {}+{}:", offset, run.size())) += as_text(run);
  return std::hash<std::string>{}(text);
}

}  // namespace

std::string describe(const Variant& variant) {
  const auto& [damage, field, value, structure, place] = variant;
  if (damage == Variant::Damage::cut || damage == Variant::Damage::cut_and_mended) {
    return fmt::format("cut at {}, {} {}{}", field.offset, place, structure,
                       damage == Variant::Damage::cut ? "" : ", length mended");
  }
  const char* change = damage == Variant::Damage::fill ? "filled with {:#04x}"
                       : value < 0x10000               ? "= {}"
                                                       : "= {:#x}";
  return fmt::format("{}: {} at {} {}", structure, place, field.offset,
                     fmt::format(fmt::runtime(change), value));
}

StressPlan::StressPlan(const Variants& variants)
    : variants_(variants), seen_{hash_of({variants.file().size()})}, draft_(variants.file()) {
  for (const Checksum& checksum : variants.map().checksums) {
    for (std::uint64_t block = checksum.covered.offset / block_size;
         block * block_size < checksum.covered.end(); ++block) {
      checksums_.emplace(block, &checksum);
    }
    checksums_.emplace(checksum.field.offset / block_size, &checksum);
  }
}

std::optional<StressPlan::Step> StressPlan::next() {
  while (position_ < variants_.all().size()) {
    const Variant& variant = variants_.all()[position_++];
    Changes changes = changes_of(variant);
    if (seen_.insert(hash_of(changes)).second) return Step{variant, std::move(changes)};
  }
  return {};
}

Changes StressPlan::changes_of(const Variant& variant) {
  const Bytes original = variants_.file();
  if (variant.damage == Variant::Damage::cut) return {variant.field.offset};
  if (original.size() <= largest_mapped_again || variant.damage == Variant::Damage::resized) {
    const Buffer damaged = variants_.content(variant);
    Changes changes = differences(original, damaged, {{0, original.size()}});
    if (damaged.size() > original.size()) {
      const Bytes added = Bytes{damaged}.subspan(original.size());
      changes.runs[original.size()].assign(added.begin(), added.end());
    }
    return changes;
  }
  const FormatMap& map = variants_.map();
  std::uint64_t size = original.size();
  Range changed = variant.field;
  if (variant.damage == Variant::Damage::cut_and_mended) {
    size = variant.field.offset;
    changed = map.end_of_file.value_or(Range{});
    map.set(draft_, changed, size - map.end_of_file_bias);
  } else if (variant.damage == Variant::Damage::value) {
    map.set(draft_, changed, variant.value);
  } else {
    std::fill_n(&draft_[changed.offset], changed.size, static_cast<std::uint8_t>(variant.value));
  }
  std::vector<Range> touched{changed};
  repair_around(changed, touched);
  Changes changes = differences(original, Bytes{draft_}.first(size), touched);
  for (const Range& range : touched) {
    std::copy_n(original.data() + range.offset, range.size, draft_.data() + range.offset);
  }
  return changes;
}

// One checksum may cover another.
void StressPlan::repair_around(const Range& changed, std::vector<Range>& touched) {
  const auto [first, last] = checksums_.equal_range(changed.offset / block_size);
  for (auto entry = first; entry != last; ++entry) {
    const Checksum& checksum = *entry->second;
    const bool is_spoilt =
        checksum.field.offset == changed.offset ||
        (checksum.covered.offset <= changed.offset && changed.offset < checksum.covered.end());
    const bool is_done = std::any_of(touched.begin() + 1, touched.end(), [&](const Range& range) {
      return range.offset == checksum.field.offset;
    });
    if (!is_spoilt || is_done) continue;
    variants_.map().repair(draft_, checksum);
    touched.push_back(checksum.field);
    repair_around(checksum.field, touched);
  }
}

}  // namespace scifuzz::repro
