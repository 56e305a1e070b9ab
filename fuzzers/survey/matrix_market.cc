#include "survey/matrix_market.h"

#include "formats/matrix_market/map.h"
#include "formats/matrix_market/rules.h"

namespace scifuzz::matrix_market {

Signs survey(const Surveyed& surveyed) {
  constexpr std::size_t most_told = 10;
  const Checked checked = check_file(surveyed.file, surveyed.on_progress);
  const auto breaks = [&](const Rule& rule) {
    return std::any_of(checked.map.breaches.begin(), checked.map.breaches.end(),
                       [&](const Breach& breach) { return breach.rule == &rule; });
  };
  if (breaks("entry.count"_rule)) {
    const std::string entries = std::to_string(checked.entries);
    const std::string expected = std::to_string(checked.expected_entries);
    if (checked.entries < checked.expected_entries)
      return {{Sign::Weight::damage, "cut short",
               "cut short: it has " + entries + " of " + expected + " entries"}};
    return {{Sign::Weight::damage, "damaged structure",
             "it has " + entries + " entries, and its size line calls for " + expected}};
  }
  Signs signs;
  for (const Breach& breach : first_errors(checked.map)) {
    signs.push_back(broken_rule(surveyed.file, breach, ""));
    // Writers have words and numbers of their own, which show from the start.
    const bool may_be_a_dialect =
        signs.size() == 1 && signs[0].kind != "zeros" &&
        (breach.subject == 0 || breach.rule->id.starts_with("matrix_market.banner")) &&
        !breaks("size.line"_rule) && as_text(surveyed.file).ends_with('\n');
    if (may_be_a_dialect) return {{Sign::Weight::doubt, "dialect", signs[0].cause}};
    if (signs.size() == most_told) break;
  }
  return signs;
}

}  // namespace scifuzz::matrix_market
