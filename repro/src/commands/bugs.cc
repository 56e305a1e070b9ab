#include <algorithm>

#include "commands/commands.h"
#include "findings/bug_list.h"
#include "io/json.h"
#include "io/text.h"
#include "report/bug_table.h"

namespace scifuzz::repro {
namespace {

std::string json_line(const Bug& bug) {
  const BugCells cells{bug, false};
  const Cause cause = bug.lead().diagnosis.value_or(Diagnosis{}).cause;
  Arguments folders;
  for (const Finding& finding : bug.findings) folders.push_back(finding.folder);
  return json_line_of(
      {{"bug", bug.id},
       {"state", bug.state},
       {"ref", bug.ref.empty() ? Json() : Json(bug.ref)},
       {"came_back", bug.has_come_back},
       {"published", bug.published},
       {"fault", cells.fault},
       {"owner", cells.owner},
       {"rule", cause.empty() || cause[0].rule.empty() ? Json() : Json(cause[0].rule)},
       {"check_in", cells.check},
       {"findings", folders}});
}

}  // namespace

int bugs_command(const CommonOptions& common, const BugsOptions& options) {
  std::vector<Layout> campaigns;
  campaigns.reserve(options.folders.size());
  for (const std::string& folder : options.folders) campaigns.push_back({folder});
  std::optional<Marking> marking;
  if (!options.bug.empty()) marking = {options.bug, options.state, {}};
  if (marking && !options.ref.empty()) marking->ref = options.ref;
  const std::vector<Bug> bugs = list_bugs(campaigns, marking);

  if (options.json) {
    for (const Bug& bug : bugs) print(json_line(bug));
  } else if (marking) {
    print(fmt::format("{} is now {}.\n", printable(options.bug), options.state));
  } else {
    print(bugs.empty() ? "No findings.\n" : bug_table(bugs, !common.no_mute, bugs.size()));
  }
  const auto unexplained = std::count_if(bugs.begin(), bugs.end(), [](const Bug& bug) {
    return !bug.lead().diagnosis && !is_of_a_valid_file(bug.lead());
  });
  if (unexplained != 0 && !marking) {
    tell(fmt::format("repro: {} not explained, and so not merged; `{} triage` does that",
                     counted(static_cast<std::size_t>(unexplained), "row"), common.self));
  }
  return nothing_found;
}

}  // namespace scifuzz::repro
