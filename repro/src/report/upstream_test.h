#pragma once

#include <string>

#include "findings/finding.h"

namespace scifuzz::repro {

// A regression test for a library's own suite. Paths count from the top of its source tree.
struct UpstreamTest {
  fs::path source_path;
  std::string source;
  fs::path data_path;  // empty where the test writes its file itself
  std::string registration;
  Arguments compile_flags;  // that it needs outside the library's own build
  Arguments generated_headers;
  bool is_in_their_style = false;
};

// Puts the program into the frame that the library's folder has for its suite. Without one, the
// program is the test.
UpstreamTest make_upstream_test(const Finding& finding, const StandaloneProgram& program,
                                const std::string& name, const Build& build);

}  // namespace scifuzz::repro
