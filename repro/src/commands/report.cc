#include "commands/commands.h"
#include "findings/bug_list.h"
#include "findings/finding_store.h"
#include "findings/layout.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"
#include "report/html.h"

namespace scifuzz::repro {

int report_command(const CommonOptions& common, const ReportOptions& options) {
  const Layout layout{options.folder};
  layout.require_campaign();
  layout.name_strays();
  FindingStore store{layout.findings()};
  store.synchronize();
  const fs::path page = layout.root / "report.html";
  Output{page, Output::Kind::page, common.force}.write(html_report(
      bugs_with_states(layout, store.all()), read_history(layout.history()), !common.no_mute));
  print(printable(page.string()) + '\n');
  return nothing_found;
}

}  // namespace scifuzz::repro
