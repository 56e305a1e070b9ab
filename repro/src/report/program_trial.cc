#include "report/program_trial.h"

#include <fmt/format.h>

#include "builds/catalogue.h"
#include "io/text.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds hang_patience{2};

std::string sanitizer_variable(const Finding& finding) {
  return finding.sanitizer == "undefined" ? "UBSAN_OPTIONS" : "ASAN_OPTIONS";
}

std::string sanitizer_options(const Result& result) {
  if (result.verdict == Verdict::undefined) return "halt_on_error=1:print_stacktrace=1";
  const bool stops_at_refusal = result.signature.starts_with("oversized-allocation");
  return fmt::format("allocator_may_return_null={}:max_allocation_size_mb={}:detect_leaks={}",
                     stops_at_refusal ? 0 : 1, result.allocation_limit / mebibyte,
                     result.verdict == Verdict::leak ? 1 : 0);
}

std::string usual_link_flags(const std::string& library) {
  Arguments flags;
  for (const Declaration* used : library_and_its_needs(library)) flags.push_back(used->link_flags);
  return joined(flags, " ");
}

Environment environment_for(const Finding& finding) {
  Environment variables = sanitizer_environment(finding.limits.memory);
  variables[sanitizer_variable(finding)] += ':' + sanitizer_options(finding.result);
  variables.merge(environment_of(format_of(finding.target).library));
  return variables;
}

}  // namespace

ProgramTrial::ProgramTrial(const Build& build, const Library& library, const Finding& finding,
                           Bytes input)
    : build_(build),
      library_(library),
      finding_(finding),
      runner_(Worker::launcher(environment_for(finding))) {
  write_file(folder_ / "minimized", input);
}

bool ProgramTrial::shows_fault(const std::string& source) {
  const Result& wanted = finding_.result;
  const Limits limits{finding_.limits.memory,
                      wanted.verdict == Verdict::timeout ? hang_patience : 2 * hang_patience};
  const std::optional<fs::path> program = compile(source);
  if (!program) return false;
  std::string output;
  Job job{{*program, folder_ / "minimized"}};
  if (wanted.verdict == Verdict::wrong_value) job.on_output = [&](auto text) { output += text; };
  const Run run = run_capped(runner_, job, limits);
  if (wanted.verdict == Verdict::wrong_value) return output.ends_with("wrong\n");
  const Result result = classify(run, *build_.symbolizer);
  // A program that is killed from outside gives no stack to compare.
  if (run.ending != Ending::by_itself) return result.verdict == wanted.verdict;
  // Outside the library, the program's functions are not the target's.
  return is_in_group_of(result, wanted.verdict,
                        tells_bugs_apart(wanted) ? wanted.signature : wanted.former_signature);
}

StandaloneProgram ProgramTrial::describe(const std::string& source) const {
  return {source, usual_link_flags(library_.name),
          sanitizer_variable(finding_) + '=' + sanitizer_options(finding_.result),
          format_of(finding_.target).takes_recipes};
}

std::optional<fs::path> ProgramTrial::compile(const std::string& source) {
  // A new name each time, since the symbolizer remembers programs by name.
  const fs::path program = folder_ / fmt::format("show{}", ++compiled_);
  write_file(folder_ / "show.c", source);
  Arguments command{build_.compiler,
                    folder_ / "show.c",
                    "-o",
                    program,
                    "-fuse-ld=lld",
                    "-ffile-prefix-map=" + folder_.path().string() + "=/scifuzz/fuzzers/program"};
  for (std::string& flag : split(build_.flags, ' ')) command.push_back(std::move(flag));
  command.emplace_back("-O0");
  command.insert(command.end(), library_.link_flags.begin(), library_.link_flags.end());
  fs::remove(folder_ / fmt::format("show{}", compiled_ - 1));
  const Run run = run_capped(compiler_, {command}, {.time = Seconds{120}});
  if (run.wait_status == 0) return program;
  tell("A standalone program did not compile: " + std::string(trim(run.errors).substr(0, 300)));
  return {};
}

}  // namespace scifuzz::repro
