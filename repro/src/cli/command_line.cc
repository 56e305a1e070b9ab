#include "cli/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/verbs.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::string short_path(const std::string& path) {
  const std::string here = fs::current_path().string() + '/';
  const bool is_below = path.starts_with(here) && contains(path.substr(here.size()), "/");
  return is_below ? path.substr(here.size()) : path;
}

std::string version_text() {
  const Build build = Build::load(own_folder());
  std::string text = fmt::format("scifuzz {} ({}, {}, {})", build.version, build.flavour(),
                                 build.engine, build.compiler_version);
  for (const Library& library : build.libraries) {
    text += fmt::format("\n{} {}", library.name, library.version);
  }
  return text;
}

void refuse_unknown_verb(const CLI::App& app, const std::string& word) {
  Arguments verbs;
  for (const CLI::App* verb : app.get_subcommands({})) verbs.push_back(verb->get_name());
  if (word.starts_with('-') || std::count(verbs.begin(), verbs.end(), word) != 0) return;
  fail("{}; choose from {}",
       word.empty() ? "give a verb" : fmt::format("there is no verb '{}'", word),
       fmt::join(verbs, ", "));
}

void group_by_task(CLI::App& app) {
  const std::vector<std::pair<std::string, Arguments>> tasks{
      {"Finding bugs", {"fuzz", "run", "triage", "report", "bugs"}},
      {"Fixing one", {"minimize", "explain", "verify", "bisect", "export", "add", "test"}},
      {"Checking files", {"validate", "audit", "view", "dump", "check", "diff"}},
      {"Testing a reader", {"stress", "conform"}}};
  for (const auto& [task, verbs] : tasks) {
    for (const std::string& verb : verbs) app.get_subcommand(verb)->group(task);
  }
}

// A script's variable that is not set must not quietly mean the default.
void refuse_empty_values(CLI::App& app) {
  for (CLI::App* verb : app.get_subcommands({})) {
    for (CLI::Option* option : verb->get_options()) {
      if (option->get_type_name().starts_with("TEXT")) {
        option->check([](const std::string& value) {
          return trim(value).empty() ? "the value is empty" : "";
        });
      }
    }
  }
}

}  // namespace

int run_command_line(int argc, char** argv) {
  Verbs verbs;
  verbs.app.require_subcommand(1);
  verbs.app.set_version_flag("--version", version_text);
  add_fault_verbs(verbs);
  add_value_verbs(verbs);
  group_by_task(verbs.app);
  refuse_empty_values(verbs.app);
  verbs.common.self = shell_word(short_path(argv[0]));
  try {
    refuse_unknown_verb(verbs.app, argc > 1 ? argv[1] : "");
    verbs.app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return verbs.app.exit(error) == 0 ? nothing_found : could_not_work;
  }
  return verbs.status;
}

}  // namespace scifuzz::repro
