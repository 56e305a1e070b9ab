#include "replay/stress_plan.h"

#include <fmt/core.h>

#include <unordered_set>

#include "io/progress.h"
#include "process/interrupt.h"

namespace scifuzz::repro {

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

std::vector<Variant> distinct(const Variants& variants, Bytes file) {
  const std::hash<std::string_view> hash;
  std::unordered_set<std::size_t> seen{hash(as_text(file))};
  std::vector<Variant> kept;
  for (const Variant& variant : variants.all()) {
    if (stop_requested()) throw Interrupted{};
    show_progress(
        fmt::format("deriving variants: {} of at most {}", kept.size(), variants.all().size()));
    if (seen.insert(hash(as_text(variants.content(variant)))).second) kept.push_back(variant);
  }
  return kept;
}

}  // namespace scifuzz::repro
