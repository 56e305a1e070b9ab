#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "builds/build.h"
#include "builds/flavour.h"
#include "findings/diagnosis.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// The content of a finding.json. docs/stored-formats.md describes it.
struct Finding {
  std::string id = {};
  std::string target = {};
  Result result = {};
  bool flaky = false;  // the fuzzer saw it, and a fresh process did not
  bool minimized = false;
  std::uint64_t count = 1;
  std::int64_t first_seen = 0;  // Unix time
  double last_seen = 0;         // likewise, or 0 where that was not recorded
  Limits limits = {};

  std::string libs = {};
  std::map<std::string, std::string> library_versions = {};
  std::map<std::string, std::string> source_trees = {};    // by library, where it was one's own
  std::map<std::string, std::string> source_commits = {};  // of those that are in git
  std::string compiler = {};
  std::string build_flags = {};
  std::string sanitizer = {};
  bool asserts = false;
  Environment sanitizer_options = {};

  std::optional<Diagnosis> diagnosis = {};
  std::optional<Evidence> evidence = {};  // sought once it has been through the minimizer
  fs::path folder = {};                   // once it is stored

  [[nodiscard]] std::string group() const;
  [[nodiscard]] std::string flavour() const { return flavour_name(libs, sanitizer, asserts); }
  // That flavour, and the source trees of one's own.
  [[nodiscard]] std::string origin() const;

  // Adds to the options what they lack to name the flavour that it was found with.
  [[nodiscard]] FlavourOptions complete(FlavourOptions options) const;
  // Whether it was found with these very libraries and flags.
  [[nodiscard]] bool is_of(const Build& build) const;
  [[nodiscard]] bool needs_valgrind() const {
    return sanitizer == "valgrind" && result.report.find("Memcheck: ") != std::string::npos;
  }
  [[nodiscard]] bool is_repeatable_crash() const {
    return result.verdict == Verdict::crash && !flaky;
  }
};

// In Unix time.
double time_of_day();

bool are_of_one_origin(const std::vector<Finding>& findings);

// "5 findings in 3 groups, with 2 repeatable crash groups."
std::string count_findings(const std::vector<Finding>& findings);

// The folder name for a signature.
std::string finding_id(const Result& result);

Finding make_finding(const Build& build, const std::string& target, const Result& result,
                     const Limits& limits);

Finding read_finding(const fs::path& folder);
void write_finding(const fs::path& folder, const Finding& finding);

}  // namespace scifuzz::repro
