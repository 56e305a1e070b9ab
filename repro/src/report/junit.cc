#include "report/junit.h"

#include <fmt/format.h>

#include "report/markup.h"

namespace scifuzz::repro {

std::string junit(const std::vector<TestResult>& results) {
  std::string entries;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  for (const TestResult& result : results) {
    const std::string message = html_text(result.message);
    std::string body = fmt::format("<system-out>{}</system-out>", message);
    if (result.kind != TestResult::Kind::passed) {
      const bool failed = result.kind == TestResult::Kind::failed;
      ++(failed ? failures : skipped);
      body = fmt::format(R"(<{} message="{}"/>)", failed ? "failure" : "skipped", message);
    }
    entries += fmt::format(R"(  <testcase classname="{}" name="{}" time="{:.3f}">{}</testcase>)"
                           "\n",
                           html_text(result.target), html_text(result.name),
                           result.duration.count(), body);
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="scifuzz" tests="{}" failures="{}" errors="0" skipped="{}">
{}</testsuite>
)",
                     results.size(), failures, skipped, entries);
}

}  // namespace scifuzz::repro
