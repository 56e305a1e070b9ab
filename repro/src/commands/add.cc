#include <algorithm>
#include <cctype>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "exec/executor.h"
#include "exec/recipes.h"
#include "findings/disclosure.h"
#include "findings/finding.h"
#include "io/error.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "report/table.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

// Safe as a folder's name and as a test's.
std::string plain_name(std::string name) {
  std::replace_if(
      name.begin(), name.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, '-');
  return name;
}

std::string default_name(const Finding& finding) {
  const std::vector<std::string> functions = functions_of(finding.group());
  if (functions.empty()) return finding.id;
  return plain_name(
      fmt::format("{}-{}-{}", finding.target, name_of(finding.result.verdict), functions[0]));
}

// Each set under AddressSanitizer, which the disclosure rule asks for, and as it was found; then
// the user's own tree. A private case needs no more sets than its own. A prefix is replayed for the
// rule alone, under valgrind too.
std::vector<FlavourOptions> flavours_to_record(const CommonOptions& common, const Finding& finding,
                                               bool is_private) {
  if (common.flavour.variables.size() != libraries_with_trees(common.flavour).size()) {
    fail("a case records library sets as the finding was built; choose them with --libs alone");
  }
  if (!common.flavour.bin.empty()) return {common.flavour};
  std::vector<FlavourOptions> flavours;
  Arguments sets = common.sets;
  if (sets.empty()) sets = is_private ? Arguments{finding.libs} : Build::load(own_folder()).sets;
  if (is_prefix(finding.libs) && std::count(sets.begin(), sets.end(), finding.libs) == 0)
    sets.push_back(finding.libs);
  for (const std::string& set : sets) {
    flavours.push_back({{{"LIBS", set}, {"SANITIZER", "address"}, {"ASSERTS", ""}}, {}});
    if (finding.sanitizer != "address" || finding.asserts)
      flavours.push_back(without_trees(finding.complete({{{"LIBS", set}}, {}})));
    if (is_prefix(set) && !is_private && finding.sanitizer != "valgrind")
      flavours.push_back({{{"LIBS", set}, {"SANITIZER", "valgrind"}, {"ASSERTS", ""}}, {}});
  }
  const FlavourOptions own = finding.complete(common.flavour);
  if (!libraries_with_trees(own).empty()) flavours.push_back(own);
  return flavours;
}

fs::path folder_for_cases(const CommonOptions& common, const AddOptions& options) {
  if (!options.is_private) return cases_folder(common);
  fs::path folder = options.private_folder.empty() ? common.cases : options.private_folder;
  if (folder.empty()) fail("give the folder for private cases: --private DIR");
  const fs::path within =
      fs::weakly_canonical(fs::absolute(folder))
          .lexically_relative(fs::canonical(Build::load(own_folder()).checkout));
  if (*within.begin() != "..")
    fail("{} is within the project, where a private case could be published", folder.string());
  return folder;
}

// The tree may have been mended since, and then only the finding says what it did.
bool was_seen_on_own_tree(const Finding& finding) {
  return !finding.source_trees.empty() && !finding.flaky;
}

}  // namespace

int add_command(const CommonOptions& common, const AddOptions& options) {
  const Finding finding = read_finding(options.finding);
  Buffer input = read_file(fs::path(options.finding) / "minimized");
  if (format_of(finding.target).takes_recipes) input = with_its_writing(input);
  const std::string name = options.name.empty() ? default_name(finding) : options.name;
  if (name != plain_name(name)) fail("a case's name takes only letters, digits, - and _");
  Case regression{folder_for_cases(common, options) / name,
                  finding.target,
                  {finding.result.verdict, finding.result.signature},
                  common.limits_or(finding.limits),
                  options.published_at,
                  {}};
  if (fs::exists(regression.folder))
    fail("{} exists already; give another --name", regression.folder.string());

  std::vector<Row> rows;
  bool repeats = was_seen_on_own_tree(finding);
  Disclosure disclosure{regression};
  disclosure.consider(finding);
  const Arguments goals = replayers_of(related_targets(finding.target));
  for (const FlavourOptions& flavour : flavours_to_record(common, finding, options.is_private)) {
    try {
      const Build build = choose_build(flavour, goals);
      if (!build.has_replayer(finding.target)) continue;
      const Result result = Executor{build}.run({finding.target, input, regression.limits});
      const Behaviour behaviour{result.verdict, result.signature};
      if (!build.is_installed()) regression.recorded[record_key(build)] = behaviour;
      repeats = repeats || is_in_group_of(result, finding.result.verdict, finding.result.signature);
      if (!options.is_private) disclosure.consider(build, input, result);
      rows.push_back({record_key(build), behaviour.describe()});
    } catch (const BuildFailed& error) {
      // A set's source can vanish from Debian. The rule below still holds without it.
      if (stop_requested()) throw Interrupted{};
      const std::string libs = value_in(flavour, "LIBS");
      if (!libraries_with_trees(flavour).empty() || (is_prefix(libs) && libs != finding.libs))
        throw;
      tell(fmt::format("repro: {}, so the case will not record it", error.what()));
    }
  }
  print(format_table(rows));
  if (!repeats) fail("none of these shows '{}'", finding.result.signature);
  if (const std::optional<std::string> reason = disclosure.reason();
      reason && !options.is_private) {
    fail(
        "not added: {}. Report it privately, and keep it with --private DIR; or name where it is "
        "public with --public",
        *reason);
  }
  write_case(regression, input);
  print(fmt::format("Added {}\n", printable(regression.folder.string())));
  return nothing_found;
}

}  // namespace scifuzz::repro
