#include "findings/finding.h"

#include <algorithm>
#include <ctime>
#include <set>

#include "builds/catalogue.h"
#include "findings/stored_members.h"
#include "io/text.h"
#include "verdict/sanitizer_options.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

}  // namespace

std::string Finding::group() const { return group_of(result.verdict, result.signature); }

std::string Finding::origin() const {
  std::string text = flavour();
  for (const auto& [library, tree] : source_trees) text += ' ' + tree;
  return text;
}

double time_of_day() {
  return Seconds{std::chrono::system_clock::now().time_since_epoch()}.count();
}

bool are_of_one_origin(const std::vector<Finding>& findings) {
  return std::all_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.origin() == findings[0].origin();
  });
}

FlavourOptions Finding::complete(FlavourOptions options) const {
  if (!options.bin.empty()) return options;
  options.variables.insert(
      {{"LIBS", libs}, {"SANITIZER", sanitizer}, {"ASSERTS", asserts ? "1" : ""}});
  for (const auto& [library, tree] : source_trees)
    options.variables.emplace(source_variable(library), tree);
  return options;
}

bool Finding::is_of(const Build& build) const {
  return libs == build.libs && build_flags == build.flags && source_trees == build.own_trees();
}

std::string count_findings(const std::vector<Finding>& findings) {
  std::set<std::string> groups;
  std::set<std::string> crash_groups;
  for (const Finding& finding : findings) {
    groups.insert(finding.group());
    if (finding.is_repeatable_crash()) crash_groups.insert(finding.group());
  }
  return fmt::format("{} in {}, with {}.", counted(findings.size(), "finding"),
                     counted(groups.size(), "group"),
                     counted(crash_groups.size(), "repeatable crash group"));
}

std::string finding_id(const Result& result) {
  return fmt::format("{}-{}", name_of(result.verdict),
                     fingerprint(as_bytes(result.signature)).substr(0, 12));
}

Finding make_finding(const Build& build, const std::string& target, const Result& result,
                     const Limits& limits) {
  Finding finding;
  finding.id = finding_id(result);
  finding.target = target;
  finding.result = result;
  finding.first_seen = std::time(nullptr);
  finding.last_seen = time_of_day();
  finding.limits = limits;
  finding.libs = build.libs;
  finding.source_trees = build.own_trees();
  for (const Declaration* used : library_and_its_needs(build.target(target).family)) {
    if (const Library* library = build.library(used->name)) {
      finding.library_versions[library->name] = library->version;
      if (!library->commit.empty()) finding.source_commits[library->name] = library->commit;
    }
  }
  for (const Frame& frame : result.stack) {
    if (const Library* plugin = build.library(frame.location.substr(0, frame.location.find('/'))))
      finding.library_versions[plugin->name] = plugin->version;
  }
  finding.compiler = build.compiler_version;
  finding.build_flags = build.flags;
  finding.sanitizer = build.sanitizer;
  finding.asserts = build.has_asserts();
  finding.sanitizer_options = sanitizer_environment(result.allocation_limit);
  return finding;
}

Finding read_finding(const fs::path& folder) {
  Finding finding = read_stored(folder / "finding.json", format_version,
                                [](const Json& stored) { return stored.get<Finding>(); });
  finding.id = fs::canonical(folder).filename();
  finding.folder = folder;
  finding.asserts = !contains(finding.build_flags, "-DNDEBUG");
  return finding;
}

void write_finding(const fs::path& folder, const Finding& finding) {
  write_file(folder / "finding.json", stored_text(finding, format_version));
}

}  // namespace scifuzz::repro
