#include "commands/tried_test.h"

#include <cctype>

#include "builds/catalogue.h"
#include "findings/diagnose.h"
#include "io/error.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

TriedTest::TriedTest(const Subject& subject, const Fault& fault, std::span<Executor> executors,
                     const std::string& name) {
  if (fault.needs_check) fail("only `check` sees this wrong value, and it writes no C program");
  const Build& build = executors[0].build();
  const std::optional<Explanation> explanation = subject.explanation(fault, executors);
  finding = make_finding(build, fault.target, fault.result, fault.limits);
  finding.diagnosis = diagnose(fault, {explanation}, build);
  // A file that is valid but for the cause reaches the new check, and is refused by no other. A
  // case or a file is exported as it is.
  std::vector<Buffer> files{fault.input};
  if (subject.finding && fault.is_of_a_damaged_file()) {
    files = {read_file(subject.path / "minimized")};
    if (explanation) files.insert(files.begin(), explanation->failing);
  }
  for (const Buffer& candidate : files) {
    const std::optional<StandaloneProgram> program = find_standalone_program(
        build, finding, candidate, explanation ? explanation->mended : Buffer{});
    if (!program) continue;
    file = candidate;
    test = make_upstream_test(finding, *program, name, build);
    if (run_on(build) != ProgramTrial::TestEnding::shows_fault)
      fail("the test does not show the fault in the frame of the library's suite");
    return;
  }
  fail("no C program was found that shows '{}'", fault.result.signature);
}

ProgramTrial::TestEnding TriedTest::run_on(const Build& build) const {
  const Library& library = *build.library(format_of(finding.target).library);
  return ProgramTrial{build, library, finding, file}.run(test);
}

std::string test_name(const std::string& wish, const Subject& subject, const Result& fault) {
  const Arguments functions = functions_of(group_of(fault.verdict, fault.signature));
  std::string name = !wish.empty() ? wish
                     : !functions.empty()
                         ? fmt::format("{}_{}", name_of(fault.verdict), functions[0])
                     : subject.regression ? subject.regression->name()
                                          : finding_id(fault);
  for (char& letter : name)
    letter = std::isalnum(static_cast<unsigned char>(letter)) != 0
                 ? static_cast<char>(std::tolower(letter))
                 : '_';
  return name;
}

}  // namespace scifuzz::repro
