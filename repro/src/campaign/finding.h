#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "replay/build.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// The content of a finding.json. docs/stored-formats.md describes it.
struct Finding {
  std::string id;
  std::string target;
  Result result;
  bool flaky = false;  // the fuzzer saw it, and a fresh process did not
  bool minimized = false;
  std::uint64_t count = 1;
  std::int64_t first_seen = 0;  // Unix time
  Limits limits;

  std::string libs;
  std::map<std::string, std::string> library_versions;
  std::string compiler;
  std::string build_flags;
  std::string sanitizer;
  Environment sanitizer_options;
};

// The folder name for a signature.
std::string finding_id(const Result& result);

Finding make_finding(const Build& build, const std::string& target, const Result& result,
                     const Limits& limits);

Finding read_finding(const fs::path& folder);
void write_finding(const fs::path& folder, const Finding& finding);

}  // namespace scifuzz::repro
