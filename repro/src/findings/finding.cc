#include "findings/finding.h"

#include <algorithm>
#include <ctime>
#include <set>

#include "builds/catalogue.h"
#include "findings/diagnosis_json.h"
#include "io/json.h"
#include "io/text.h"
#include "verdict/sanitizer_options.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

Finding from_json(const Json& stored) {
  Finding finding;
  stored.at("target").get_to(finding.target);
  finding.result.verdict = verdict_named(stored.at("verdict").get<std::string>());
  stored.at("signature").get_to(finding.result.signature);
  stored.at("flaky").get_to(finding.flaky);
  stored.at("minimized").get_to(finding.minimized);
  stored.at("count").get_to(finding.count);
  stored.at("first_seen").get_to(finding.first_seen);
  stored.at("memory_limit").get_to(finding.limits.memory);
  stored.at("allocation_limit").get_to(finding.result.allocation_limit);
  finding.limits.time = Seconds{stored.at("time_limit").get<double>()};
  stored.at("libs").get_to(finding.libs);
  stored.at("library_versions").get_to(finding.library_versions);
  finding.source_trees = stored.value("source_trees", finding.source_trees);
  stored.at("compiler").get_to(finding.compiler);
  stored.at("build_flags").get_to(finding.build_flags);
  stored.at("sanitizer").get_to(finding.sanitizer);
  finding.asserts = !contains(finding.build_flags, "-DNDEBUG");
  stored.at("sanitizer_options").get_to(finding.sanitizer_options);
  stored.at("object").get_to(finding.result.object);
  stored.at("attribute").get_to(finding.result.attribute);
  for (const Json& frame : stored.at("stack")) {
    finding.result.stack.push_back(
        {frame.at("function"), frame.at("location"), frame.at("library")});
  }
  stored.at("report").get_to(finding.result.report);
  if (stored.contains("diagnosis")) finding.diagnosis = diagnosis_from(stored["diagnosis"]);
  if (stored.contains("evidence")) finding.evidence = evidence_from(stored["evidence"]);
  return finding;
}

}  // namespace

std::string Finding::group() const { return group_of(result.verdict, result.signature); }

std::string Finding::origin() const {
  std::string text = flavour();
  for (const auto& [library, tree] : source_trees) text += ' ' + tree;
  return text;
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
  finding.limits = limits;
  finding.libs = build.libs;
  finding.source_trees = build.own_trees();
  for (const Declaration* used : library_and_its_needs(build.target(target).family)) {
    if (const Library* library = build.library(used->name)) {
      finding.library_versions[library->name] = library->version;
    }
  }
  finding.compiler = build.compiler_version;
  finding.build_flags = build.flags;
  finding.sanitizer = build.sanitizer;
  finding.asserts = build.has_asserts();
  finding.sanitizer_options = sanitizer_environment(result.allocation_limit);
  return finding;
}

Finding read_finding(const fs::path& folder) {
  Finding finding = read_stored(folder / "finding.json", format_version, from_json);
  finding.id = finding_id(finding.result);
  return finding;
}

void write_finding(const fs::path& folder, const Finding& finding) {
  const Result& result = finding.result;
  Json stack = Json::array();
  for (const Frame& frame : result.stack) {
    stack.push_back({{"function", frame.function},
                     {"location", frame.location},
                     {"library", frame.in_library}});
  }
  Json stored{{"format_version", format_version},
              {"target", finding.target},
              {"verdict", name_of(result.verdict)},
              {"signature", result.signature},
              {"flaky", finding.flaky},
              {"minimized", finding.minimized},
              {"count", finding.count},
              {"first_seen", finding.first_seen},
              {"memory_limit", finding.limits.memory},
              {"allocation_limit", result.allocation_limit},
              {"time_limit", finding.limits.time.count()},
              {"libs", finding.libs},
              {"library_versions", finding.library_versions},
              {"source_trees", finding.source_trees},
              {"compiler", finding.compiler},
              {"build_flags", finding.build_flags},
              {"sanitizer", finding.sanitizer},
              {"sanitizer_options", finding.sanitizer_options},
              {"object", result.object},
              {"attribute", result.attribute},
              {"stack", stack},
              {"report", result.report}};
  if (finding.diagnosis) stored["diagnosis"] = json_of(*finding.diagnosis);
  if (finding.evidence) stored["evidence"] = json_of(*finding.evidence);
  write_file(folder / "finding.json", to_text(stored, 2) + '\n');
}

}  // namespace scifuzz::repro
