#include <algorithm>
#include <cctype>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "findings/disclosure.h"
#include "findings/finding.h"
#include "io/error.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "replay/replayer.h"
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

// Each set under AddressSanitizer, which the disclosure rule asks for, and as it was found.
std::vector<FlavourOptions> flavours_to_record(const CommonOptions& common,
                                               const Finding& finding) {
  if (!common.flavour.variables.empty()) {
    fail("a case records library sets as the finding was built; choose them with --libs alone");
  }
  if (!common.flavour.bin.empty()) return {common.flavour};
  std::vector<FlavourOptions> flavours;
  for (const std::string& set :
       common.sets.empty() ? Build::load(own_folder()).sets : common.sets) {
    flavours.push_back({{{"LIBS", set}, {"SANITIZER", "address"}, {"ASSERTS", ""}}, {}});
    if (finding.sanitizer == "address" && !finding.asserts) continue;
    flavours.push_back(
        {{{"LIBS", set}, {"SANITIZER", finding.sanitizer}, {"ASSERTS", finding.asserts ? "1" : ""}},
         {}});
  }
  return flavours;
}

// The file would disclose that one just as well.
std::optional<std::string> crash_in_related_target(const Build& build, const Case& regression,
                                                   Bytes input) {
  for (const std::string& target : related_targets(regression.target)) {
    if (target == regression.target) continue;
    const Result result = Replayer{build}.replay(target, input, {regression.limits});
    if (result.verdict == Verdict::crash) {
      return fmt::format("on the newest library set it crashes the {} target ({})", target,
                         result.signature);
    }
  }
  return {};
}

}  // namespace

int add_command(const CommonOptions& common, const AddOptions& options) {
  const Finding finding = read_finding(options.finding);
  const Buffer input = read_file(fs::path(options.finding) / "minimized");
  const std::string name = options.name.empty() ? default_name(finding) : options.name;
  if (name != plain_name(name)) fail("a case's name takes only letters, digits, - and _");
  Case regression{cases_folder(common) / name,
                  finding.target,
                  {finding.result.verdict, finding.result.signature},
                  common.limits_or(finding.limits),
                  options.published_at,
                  {}};
  if (fs::exists(regression.folder))
    fail("{} exists already; give another --name", regression.folder.string());

  std::vector<Row> rows;
  bool repeats = false;
  std::optional<std::string> reason;
  Arguments goals = related_targets(finding.target);
  for (std::string& goal : goals) goal.insert(0, "fuzzers_");
  for (const FlavourOptions& flavour : flavours_to_record(common, finding)) {
    try {
      const Build build = choose_build(flavour, goals);
      if (!build.is_instrumented()) fail("a case records library sets, and not {}", build.libs);
      const Result result = Replayer{build}.replay(finding.target, input, {regression.limits});
      const Behaviour& behaviour =
          regression.recorded[build.flavour()] = {result.verdict, result.signature};
      repeats = repeats || is_in_group_of(result, finding.result.verdict, finding.result.signature);
      if (build.flavour() == "newest" && options.published_at.empty())
        reason = crash_in_related_target(build, regression, input);
      rows.push_back({build.flavour(), behaviour.describe()});
    } catch (const BuildFailed& error) {
      // A set's source can vanish from Debian. The rule below still holds without it.
      if (stop_requested()) throw Interrupted{};
      tell(fmt::format("repro: {}, so the case will not record it", error.what()));
    }
  }
  print(format_table(rows));
  if (!repeats) fail("none of these shows '{}'", finding.result.signature);
  if (!reason) reason = reason_to_withhold(regression);
  if (reason) {
    fail("not added: {}. Report it privately, or name where it is public with --public", *reason);
  }
  write_case(regression, input);
  print(fmt::format("Added {}\n", printable(regression.folder.string())));
  return nothing_found;
}

}  // namespace scifuzz::repro
