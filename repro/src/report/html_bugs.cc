#include "report/html_bugs.h"

#include <fmt/format.h>

#include "findings/known_faults.h"
#include "io/text.h"
#include "report/bug_table.h"
#include "report/evidence.h"
#include "report/markdown.h"
#include "report/markup.h"
#include "verdict/log.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view table_head = R"(<input type="search" aria-label="Filter"
  placeholder="Filter by any words: a function, a field, a version"> <output></output>
<table><colgroup><col width="5%"><col><col width="19%"><col width="13%"><col width="7%"><col width="14%"><col width="7%"></colgroup>
<thead><tr><th aria-sort="ascending"><button>rank</button><th><button>cause</button>
<th><button>check in</button><th><button>fault</button><th><button>owner</button>
<th><button>known</button><th><button>findings</button></thead>
)";

std::string cause_details(const Finding& finding) {
  if (!finding.diagnosis) return {};
  const std::string text = cause_text(*finding.diagnosis);
  std::string marked;
  for (const std::string_view line : split_lines(text)) {
    marked +=
        line.starts_with('>') ? "<mark>" + html_text(line) + "</mark>\n" : html_text(line) + '\n';
  }
  return marked.empty() ? "" : "<pre>" + marked + "</pre>\n";
}

std::string finding_details(const Finding& finding, bool is_known) {
  const Result& result = finding.result;
  std::string facts = result.verdict == Verdict::wrong_value
                          ? difference_in(result) + '\n'
                          : fmt::format("public call: {}\n", printable(public_call(result.stack)));
  if (finding.diagnosis && !finding.diagnosis->cause.empty()) {
    facts += fmt::format("cause: {}\n", describe(finding.diagnosis->cause));
  }
  if (!result.object.empty()) facts += fmt::format("object: {}\n", printable(result.object));
  if (!result.attribute.empty())
    facts += fmt::format("attribute: {}\n", printable(result.attribute));
  for (const auto& [library, version] : finding.library_versions) {
    facts += fmt::format("{} {}\n", library, version);
  }
  const fs::path folder = fs::path("findings") / finding.id;
  facts += fmt::format("repro {}\n\n", replay_arguments(finding, folder / "minimized"));
  return fmt::format(
      "<details><summary>{} <small>{} · seen {}{}</small></summary><pre>{}</pre></details>\n",
      html_text(result.signature), html_text(finding.target), counted(finding.count, "time"),
      finding.flaky ? " · flaky"
      : is_known    ? " · known"
                    : "",
      html_text(facts + format_stack(library_frames(result.stack))));
}

}  // namespace

std::string html_bugs(const std::vector<Bug>& bugs, bool marks_known) {
  std::string table{table_head};
  std::size_t rank = 0;
  for (const Bug& bug : bugs) {
    table += fmt::format("<tbody><tr class=\"bug\"><td><button>{}</button>", ++rank);
    const BugCells cells{bug, marks_known};
    for (const std::string& cell :
         {cells.cause, cells.check, cells.fault, cells.owner, cells.known})
      table += "<td>" + html_text(cell);
    table += fmt::format("<td>{}\n<tr><td><td colspan=\"6\">{}", bug.findings.size(),
                         cause_details(bug.lead()));
    std::string group;
    for (const Finding& finding : bug.findings) {
      if (finding.group() != std::exchange(group, finding.group()))
        table += fmt::format("<h3>{}</h3>\n", html_text(group));
      table += finding_details(finding, marks_known && is_known_fault(finding));
    }
    table += "</tbody>\n";
  }
  return table + "</table>\n";
}

}  // namespace scifuzz::repro
