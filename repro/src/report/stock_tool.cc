#include <fmt/format.h>
#include <sys/wait.h>
#include <map>

#include "builds/catalogue.h"
#include "io/pattern.h"
#include "io/text.h"
#include "report/evidence.h"
#include "verdict/classify.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds patience{3};

std::string version_of(Worker& launcher, const std::string& tool) {
  thread_local std::map<std::string, std::string> known;
  if (known.contains(tool)) return known[tool];
  std::string output;
  // A tool without that flag may name its version at the end of its complaint.
  const Run run = run_capped(
      launcher, {.arguments = {tool, "--version"}, .on_output = [&](auto text) { output += text; }},
      {.time = patience});
  static const Pattern version{R"([Vv]ersion (\d+\.\d+(?:\.| Release )\d+))"};
  output += run.errors;
  return known[tool] = replace_all(version.find_in(output).value_or("of an unknown version"),
                                   " Release ", ".");
}

StockRun run_command(const std::string& command, const Finding& finding, Bytes input) {
  StockRun stock;
  stock.tool = command;
  Arguments words = split(command, ' ');
  // A prefix's own is the one that its users run.
  const std::string own = finding.libs + "/bin/" + words[0];
  if (is_prefix(finding.libs) && find_program(own)) words[0] = own;
  if (!find_program(words[0])) return stock;
  Worker launcher = Worker::launcher(environment_of(format_of(finding.target).library));
  stock.version = version_of(launcher, words[0]);

  // Its output is dropped: through an external link it could hold another file's content.
  const ScratchFolder folder;
  write_file(folder / "minimized", input);
  words.push_back(folder / "minimized");
  const Run run = run_capped(launcher, {words}, {finding.limits.memory, patience});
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

}  // namespace

std::optional<StockRun> run_stock_tool(const Finding& finding, Bytes input) {
  const TargetFormat& format = format_of(finding.target);
  if (format.library.empty() || format.takes_recipes) return {};
  std::optional<StockRun> first;
  for (const std::string& command : library_and_its_needs(format.library).at(0)->stock_commands) {
    StockRun run = run_command(command, finding, input);
    if (run.shows_fault) return run;
    if (!first) first = std::move(run);
  }
  return first;
}

}  // namespace scifuzz::repro
