// A program in repro/programs/ is divided into steps by lines of the form "// step NAME" and
// "// end". A variant keeps some of the steps.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "io/text.h"
#include "replay/formats.h"
#include "report/evidence.h"
#include "verdict/classify.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

using Steps = std::set<std::string>;

constexpr Seconds hang_patience{2};

class Template {
 public:
  explicit Template(const std::string& text) {
    std::string step;
    for (const std::string_view line : split_lines(text)) {
      const std::string_view bare = trim(line);
      if (bare.starts_with("// step ")) {
        step = bare.substr(bare.rfind(' ') + 1);
      } else if (bare == "// end") {
        step.clear();
      } else {
        lines_.emplace_back(step, line);
      }
    }
  }

  // The ways to get at the file, of which a variant keeps one.
  [[nodiscard]] Steps sources() const {
    Steps steps;
    for (const auto& [step, line] : lines_) {
      if (step.starts_with("from-")) steps.insert(step);
    }
    return steps;
  }

  [[nodiscard]] Steps steps_mentioning(const std::string& word) const {
    Steps steps;
    for (const auto& [step, line] : lines_) {
      if (!step.empty() && !step.starts_with("from-") && contains(line, word)) steps.insert(step);
    }
    return steps;
  }

  // A step named a/b lies within step a, and brings it along.
  [[nodiscard]] std::string variant(const Steps& steps) const {
    std::string text;
    for (const auto& entry : lines_) {
      const std::string& step = entry.first;
      const bool kept =
          step.empty() || std::any_of(steps.begin(), steps.end(), [&](const auto& kept_step) {
            return kept_step == step || kept_step.starts_with(step + '/');
          });
      if (kept && !(entry.second.empty() && text.ends_with("\n\n"))) text += entry.second + '\n';
    }
    return text;
  }

 private:
  std::vector<std::pair<std::string, std::string>> lines_;
};

std::string sanitizer_options(const Result& result) {
  if (result.verdict == Verdict::undefined) return "halt_on_error=1:print_stacktrace=1";
  const bool stops_at_refusal = result.signature.starts_with("oversized-allocation");
  return fmt::format("allocator_may_return_null={}:max_allocation_size_mb={}:detect_leaks={}",
                     stops_at_refusal ? 0 : 1, result.allocation_limit / mebibyte,
                     result.verdict == Verdict::leak ? 1 : 0);
}

std::string usual_link_flags(const std::string& library) {
  if (library == "graphblas") return "-lgraphblas -lm";
  return (library == "netcdf" ? "-lnetcdf " : "") +
         std::string("-lhdf5_hl -lhdf5 -lsz -laec -lz -lm");
}

class Bench {
 public:
  Bench(const Build& build, const Library& library, const Finding& finding, Bytes input)
      : build_(build),
        library_(library),
        finding_(finding),
        runner_(Worker::launcher(environment())) {
    write_file(folder_ / "minimized", input);
  }

  [[nodiscard]] std::string variable() const {
    return finding_.sanitizer == "undefined" ? "UBSAN_OPTIONS" : "ASAN_OPTIONS";
  }

  bool shows_fault(const std::string& source) {
    const Result& wanted = finding_.result;
    const Limits limits{finding_.limits.memory,
                        wanted.verdict == Verdict::timeout ? hang_patience : 2 * hang_patience};
    const std::optional<fs::path> program = compile(source);
    if (!program) return false;
    const Run run = run_capped(runner_, {{*program, folder_ / "minimized"}}, limits);
    const Result result = classify(run, *build_.symbolizer);
    // A program that is killed from outside gives no stack to compare.
    if (run.ending != Ending::by_itself) return result.verdict == wanted.verdict;
    return result.verdict == wanted.verdict &&
           group_of(result.verdict, result.signature) == group_of(wanted.verdict, wanted.signature);
  }

 private:
  [[nodiscard]] Environment environment() const {
    Environment variables = sanitizer_environment(finding_.limits.memory);
    variables[variable()] += ':' + sanitizer_options(finding_.result);
    variables["HDF5_PLUGIN_PRELOAD"] = "::";
    return variables;
  }

  std::optional<fs::path> compile(const std::string& source) {
    // A new name each time, since the symbolizer remembers programs by name.
    const fs::path program = folder_ / fmt::format("show{}", ++compiled_);
    write_file(folder_ / "show.c", source);
    Arguments command{build_.compiler,
                      folder_ / "show.c",
                      "-o",
                      program,
                      "-fuse-ld=lld",
                      "-ffile-prefix-map=" + folder_.path().string() + "=/scifuzz/fuzzers/program"};
    std::istringstream flags{build_.flags};
    for (std::string flag; flags >> flag;) command.push_back(flag);
    command.emplace_back("-O0");
    command.insert(command.end(), library_.link_flags.begin(), library_.link_flags.end());
    fs::remove(folder_ / fmt::format("show{}", compiled_ - 1));
    const Run run = run_capped(compiler_, {command}, {.time = Seconds{120}});
    if (run.wait_status == 0) return program;
    tell("A standalone program did not compile: " + std::string(trim(run.errors).substr(0, 300)));
    return {};
  }

  const Build& build_;
  const Library& library_;
  const Finding& finding_;
  ScratchFolder folder_;
  Worker compiler_ = Worker::launcher();
  Worker runner_;
  unsigned compiled_ = 0;
};

}  // namespace

std::string public_call(const Stack& stack) {
  // A library may call the harness back, and that the library again; the inner call is the one.
  auto frame = std::find_if(stack.begin(), stack.end(), std::mem_fn(&Frame::in_library));
  std::string call;
  for (; frame != stack.end() && !frame->location.starts_with("scifuzz/fuzzers/"); ++frame) {
    if (frame->in_library) call = frame->function;
  }
  return call;
}

std::optional<StandaloneProgram> find_standalone_program(const Build& build, const Finding& finding,
                                                         Bytes input) {
  const Library* library = build.library(format_of(finding.target).library);
  if (library == nullptr) return {};
  const Template program{read_text(build.checkout / "repro/programs" / (library->name + ".c"))};
  Bench bench{build, *library, finding, input};
  const auto found = [&](const Steps& steps) {
    return StandaloneProgram{program.variant(steps), usual_link_flags(library->name),
                             bench.variable() + '=' + sanitizer_options(finding.result)};
  };

  const std::string call = public_call(finding.result.stack);
  const Steps every_step = program.steps_mentioning("");
  for (const Steps& tried :
       {call.empty() ? Steps{} : program.steps_mentioning(call + '('), every_step}) {
    for (const std::string& source : program.sources()) {
      Steps steps = tried;
      steps.insert(source);
      if (!bench.shows_fault(program.variant(steps))) continue;
      for (auto step = tried.rbegin(); tried.size() > 1 && step != tried.rend(); ++step) {
        const std::string before = program.variant(steps);
        steps.erase(*step);
        const std::string after = program.variant(steps);
        if (after != before && !bench.shows_fault(after)) steps.insert(*step);
      }
      return found(steps);
    }
  }
  return {};
}

}  // namespace scifuzz::repro
