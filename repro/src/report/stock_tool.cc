#include <fmt/core.h>
#include <sys/wait.h>

#include "builds/catalogue.h"
#include "io/pattern.h"
#include "io/text.h"
#include "report/evidence.h"
#include "verdict/classify.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds patience{3};

std::string version_of(Worker& launcher, const std::string& tool) {
  std::string output;
  // A tool without that flag may name its version at the end of its complaint.
  const Run run = run_capped(
      launcher, {.arguments = {tool, "--version"}, .on_output = [&](auto text) { output += text; }},
      {.time = patience});
  static const Pattern version{R"([Vv]ersion (\d+\.\d+\.\d+))"};
  output += run.errors;
  return version.find_in(output).value_or("of an unknown version");
}

}  // namespace

std::optional<StockRun> run_stock_tool(const Finding& finding, Bytes input) {
  const TargetFormat& format = format_of(finding.target);
  if (format.library.empty() || format.takes_recipes) return {};
  StockRun stock;
  stock.tool = library_and_its_needs(format.library).at(0)->stock_tool;
  if (stock.tool.empty()) return {};
  // A prefix's own is the one that its users run.
  const std::string own = finding.libs + "/bin/" + stock.tool;
  const std::string program = is_prefix(finding.libs) && find_program(own) ? own : stock.tool;
  if (!find_program(program)) return stock;
  Worker launcher = Worker::launcher(environment_of(format.library));
  stock.version = version_of(launcher, program);

  // Its output is dropped: through an external link it could hold another file's content.
  const ScratchFolder folder;
  write_file(folder / "minimized", input);
  const Run run =
      run_capped(launcher, {{program, folder / "minimized"}}, {finding.limits.memory, patience});
  Verdict verdict = Verdict::ok;
  if (run.ending == Ending::out_of_time) {
    verdict = Verdict::timeout;
    stock.ending = fmt::format("is still running after {:g} s", patience.count());
  } else if (run.ending == Ending::out_of_memory) {
    verdict = Verdict::out_of_memory;
    stock.ending = fmt::format("takes more than {} MiB", finding.limits.memory / mebibyte);
  } else if (WIFSIGNALED(run.wait_status)) {
    verdict = Verdict::crash;
    stock.ending = "is killed by SIG" + signal_name(WTERMSIG(run.wait_status));
  } else {
    stock.ending = fmt::format("exits with status {}", WEXITSTATUS(run.wait_status));
  }
  stock.shows_fault = verdict == finding.result.verdict;
  stock.message = replace_all(last_line(run.errors), folder.path().string() + '/', "");
  return stock;
}

}  // namespace scifuzz::repro
