#include "faults/difference.h"

#include <map>
#include <sstream>
#include <vector>

#include "base/text.h"

namespace scifuzz::faults {
namespace {

using Facts = std::vector<std::pair<std::string, std::string>>;

Facts facts_in(const std::string& summary) {
  Facts facts;
  std::istringstream lines{summary};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = std::min(line.find(": "), line.size());
    facts.emplace_back(line.substr(0, colon), line.substr(std::min(colon + 2, line.size())));
  }
  return facts;
}

}  // namespace

std::string difference(const std::string& expected, const std::optional<std::string>& found) {
  constexpr std::size_t most_listed = 5;
  if (!found) return "the file cannot be read.";
  const Facts all_found = facts_in(*found);
  std::map<std::string, std::string> unmatched{all_found.begin(), all_found.end()};
  std::vector<std::string> lines;
  for (const auto& [what, how] : facts_in(expected)) {
    const auto twin = unmatched.extract(what);
    if (twin && twin.mapped() == how) continue;
    std::string line = what;
    line += !twin ? ": missing" : ": " + twin.mapped() + ", instead of " + how;
    lines.push_back(printable(line));
  }
  for (const auto& [what, how] : unmatched) lines.push_back(printable(what) + ": never written");
  if (lines.empty()) return "the file's parts come in another order.";
  if (lines.size() > most_listed) {
    lines[most_listed] = "and " + std::to_string(lines.size() - most_listed) + " more";
    lines.resize(most_listed + 1);
  }
  return "these differ:\n  " + joined(lines, "\n  ");
}

}  // namespace scifuzz::faults
