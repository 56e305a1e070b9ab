#include "replay/seed_check.h"

#include <algorithm>
#include <charconv>

#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

// Empty for a seed that is not read at all, which compares as less than any number.
using Count = std::optional<std::uint64_t>;

Count count_in(const std::string& cell) {
  std::uint64_t count = 0;
  if (cell == "-") return {};
  if (std::from_chars(cell.data(), cell.data() + cell.size(), count).ec != std::errc{}) {
    fail("seeds/objects.tsv is damaged: '{}' is no number", cell);
  }
  return count;
}

// Installed libraries have no column, and must read as much as the set that reads least.
std::map<std::string, Count> read_counts(const Build& build) {
  const std::string table = read_text(build.checkout / "seeds/objects.tsv");
  std::map<std::string, Count> counts;
  Arguments heading;
  for (const std::string_view line : split_lines(table)) {
    const Arguments cells = split(line, '\t');
    if (heading.empty()) heading = cells;
    if (cells == heading || cells.size() != heading.size()) continue;
    const bool has_column = std::count(heading.begin(), heading.end(), build.libs) != 0;
    Count& least = counts[cells[0]] = unlimited;
    for (std::size_t column = 1; column < cells.size(); ++column) {
      if (!has_column || heading[column] == build.libs)
        least = std::min(least, count_in(cells[column]));
    }
  }
  return counts;
}

}  // namespace

SeedCheck check_seeds(Bench& bench, const std::vector<Target>& targets, const Limits& limits) {
  const std::map<std::string, Count> recorded = read_counts(bench.build);
  std::vector<LostSeed> seeds;
  for (const Target& target : targets) {
    // It has another target's seeds, and a program may fail on a valid file.
    if (format_of(target.name).runs_programs) continue;
    for (const fs::path& file : target.seeds()) {
      const bool is_newer = file.parent_path() != target.seed_folders[0];
      const fs::path folder = is_newer ? file.parent_path().filename() : fs::path(target.name);
      seeds.push_back({target.name, file, folder / file.filename(), {}});
    }
  }
  bench.for_each(seeds.size(), [&](Executor& executor, std::size_t index) {
    LostSeed& seed = seeds[index];
    const auto found = recorded.find(seed.name);
    const Count before = found == recorded.end() ? 0 : found->second;
    if (!before) return;
    const Result now = executor.run(
        {seed.target, read_file(seed.file), limits, {.check_leaks = false, .mutes = true}});
    seed.is_refused = now.verdict == Verdict::rejected;
    if (now.verdict != Verdict::ok) {
      seed.change = "was read, now " +
                    (is_finding(now.verdict) ? now.signature : std::string(name_of(now.verdict)));
    } else if (now.counts.read < *before) {
      seed.change =
          fmt::format("{} were read, now {}", counted(*before, "object"), now.counts.read);
    }
    if (!seed.change.empty() && !now.refusal.empty()) seed.change += ": " + now.refusal;
  });
  const std::size_t replayed = seeds.size();
  std::erase_if(seeds, [](const LostSeed& seed) { return seed.change.empty(); });
  return {replayed, seeds};
}

}  // namespace scifuzz::repro
