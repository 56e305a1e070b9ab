#include "report/program_trial.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "exec/valgrind.h"
#include "io/text.h"
#include "protocol/variables.h"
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

// Where this build's headers and libraries are, and what their users link with.
std::string compile_flags(const Build& build, const Library& library) {
  Arguments flags = split(build.link_flags, ' ');
  for (const std::string& flag : library.link_flags) {
    if (flag.starts_with("-I") || build.is_installed()) flags.push_back(shell_word(flag));
  }
  if (build.is_installed()) return joined(flags, " ");
  Arguments libraries;
  for (const Declaration* used : library_and_its_needs(library.name)) {
    libraries.push_back(used->link_flags);
    const Library& built = *build.library(used->name);
    const auto file = std::find_if(built.link_flags.begin(), built.link_flags.end(),
                                   [](const std::string& flag) { return flag.starts_with('/'); });
    if (file != built.link_flags.end())
      flags.push_back(shell_word("-L" + fs::path(*file).parent_path().string()));
  }
  return joined(flags, " ") + ' ' + joined(libraries, " ");
}

Environment environment_for(const Finding& finding, const fs::path& temporary_folder) {
  Environment variables = sanitizer_environment(finding.limits.memory);
  variables[sanitizer_variable(finding)] += ':' + sanitizer_options(finding.result);
  variables["DEBUGINFOD_URLS"] = "";
  variables["TMPDIR"] = temporary_folder;
  variables.merge(environment_of(format_of(finding.target).library));
  return variables;
}

}  // namespace

ProgramTrial::ProgramTrial(const Build& build, const Library& library, const Finding& finding,
                           Bytes input)
    : build_(build),
      library_(library),
      finding_(finding),
      input_(input),
      runner_(Worker::launcher(environment_for(finding, folder_.path()))) {}

std::vector<Statement> ProgramTrial::record(const std::string& target) {
  if (!build_.has_replayer(target)) return {};
  Environment environment = sanitizer_environment(finding_.limits.memory);
  environment["ASAN_OPTIONS"] += ":detect_leaks=0";
  environment[allocation_limit_variable] = std::to_string(finding_.result.allocation_limit);
  environment["TMPDIR"] = folder_.path();  // A crash leaves its scratch file there.
  Worker launcher = Worker::launcher(environment);
  write_file(folder_ / "minimized", input_);
  write_file(folder_ / "record", "");
  run_capped(launcher,
             {{build_.program(target, "replay"), std::string(record_flag), folder_ / "record",
               std::to_string(finding_.limits.edition), folder_ / "minimized"}},
             {finding_.limits.memory,
              finding_.result.verdict == Verdict::timeout ? hang_patience : finding_.limits.time});
  return decode_record(read_text(folder_ / "record"));
}

bool ProgramTrial::shows_fault(const std::string& source, const std::string& switches) {
  return shows_fault_on(source, input_, switches);
}

bool ProgramTrial::shows_fault_on(const std::string& source, Bytes file,
                                  const std::string& switches) {
  if (!compile(source)) return false;
  write_file(folder_ / "minimized", file);
  Arguments command{compiled_->program, folder_ / "minimized"};
  if (!switches.empty()) command.push_back(switches);
  return run_program(command) == TestEnding::shows_fault;
}

ProgramTrial::TestEnding ProgramTrial::run(const UpstreamTest& test) {
  const fs::path data = folder_ / "tree" / test.data_path;
  const fs::path place = (folder_ / "tree" / test.source_path).parent_path();
  fs::create_directories(place);
  if (!test.data_path.empty()) {
    fs::create_directories(data.parent_path());
    write_file(data, input_);
  }
  for (const std::string& header : test.generated_headers) write_file(place / header, "");
  Arguments flags = test.compile_flags;
  flags.push_back("-I" + place.string());
  if (!compile(test.source, flags)) return TestEnding::fails_otherwise;
  Arguments command{"env", "-u", "srcdir", "-C", place, compiled_->program};
  if (!test.is_in_their_style) command.push_back(data);
  return run_program(command);
}

ProgramTrial::TestEnding ProgramTrial::run_program(const Arguments& command) {
  const Result& wanted = finding_.result;
  if (finding_.needs_valgrind()) return run_in_valgrind(command);
  const Limits limits{finding_.limits.memory,
                      wanted.verdict == Verdict::timeout ? hang_patience : 2 * hang_patience};
  std::string output;
  Job job{command};
  if (wanted.verdict == Verdict::wrong_value) job.on_output = [&](auto text) { output += text; };
  const Run run = run_capped(runner_, job, limits);
  const Result result = classify(run, *build_.symbolizer);
  if (result.verdict == Verdict::ok) return TestEnding::passes;
  // A program that is killed from outside gives no stack to compare. Outside the library, the
  // program's functions are not the target's.
  const auto place = [](const Result& of) {
    return of.signature.substr(0, of.signature.find(','));
  };
  const bool shows = wanted.verdict == Verdict::wrong_value ? contains(output, "wrong\n")
                     : run.ending != Ending::by_itself      ? result.verdict == wanted.verdict
                     : tells_bugs_apart(wanted)
                         ? is_in_group_of(result, wanted.verdict, wanted.signature)
                         : place(result) == place(wanted);
  return shows ? TestEnding::shows_fault : TestEnding::fails_otherwise;
}

// The process is gone by the time that its report is read, so the frames are as valgrind names
// them.
ProgramTrial::TestEnding ProgramTrial::run_in_valgrind(Arguments command) {
  Arguments valgrind = valgrind_command(folder_.path());
  valgrind.emplace_back(finding_.result.verdict == Verdict::leak ? "--leak-check=full"
                                                                 : "--leak-check=no");
  command.insert(std::find(command.begin(), command.end(), compiled_->program), valgrind.begin(),
                 valgrind.end());
  const Run run = run_capped(runner_, {command}, {2 * finding_.limits.memory, Limits{}.time});
  if (run.wait_status == 0) return TestEnding::passes;
  const Arguments functions = functions_of(finding_.group());
  const bool is_named = !functions.empty() && !functions[0].starts_with(unnamed_prefix);
  return WIFEXITED(run.wait_status) && WEXITSTATUS(run.wait_status) == memcheck_exit_status &&
                 (!is_named || contains(run.errors, ": " + functions[0]))
             ? TestEnding::shows_fault
             : TestEnding::fails_otherwise;
}

StandaloneProgram ProgramTrial::describe(const std::string& source) const {
  return {source, compile_flags(build_, library_),
          sanitizer_variable(finding_) + '=' + sanitizer_options(finding_.result),
          format_of(finding_.target).takes_recipes};
}

bool ProgramTrial::compile(const std::string& source, const Arguments& flags) {
  compiled_ = compile_program(compiler_, build_, library_, source, flags);
  return compiled_ != nullptr;
}

}  // namespace scifuzz::repro
