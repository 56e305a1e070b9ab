#include "replay/debugger.h"

#include <algorithm>
#include <functional>

#include "io/error.h"
#include "io/pattern.h"
#include "protocol/variables.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {
namespace {

// gdb's own `frame function` finds neither an inlined function nor one in an unnamed namespace.
std::string select_frame(const std::string& function) {
  const std::string name = function.substr(function.rfind(':') + 1);
  if (!Pattern{R"(\w+)"}.matches(name)) return "frame";
  return fmt::format(
      "python import re; from gdb.FrameIterator import FrameIterator as frames; "
      "gdb.execute('frame %d' % next((level for level, frame in "
      "enumerate(frames(gdb.newest_frame())) if re.search(r'\\b{}\\b', frame.name() or '')), 0))",
      name);
}

}  // namespace

void debug_in_gdb(const Build& build, const std::string& target, const fs::path& file,
                  const Result& result) {
  if (build.uses_valgrind()) fail("--gdb cannot stop at what only valgrind sees");
  if (!find_program("gdb")) fail("gdb is not installed");
  const auto frame =
      std::find_if(result.stack.begin(), result.stack.end(), std::mem_fn(&Frame::in_library));
  const bool has_frame = frame != result.stack.end();
  Arguments steps{"set debuginfod enabled off", "set breakpoint pending on",
                  fmt::format("set substitute-path /scifuzz \"{}\"", build.checkout.string())};
  if (result.signature.starts_with("oversized-allocation")) {
    steps.emplace_back("break scifuzz::print_stack");
  } else if (result.verdict == Verdict::timeout) {
    // Well inside the loop, and not at the first harmless call of its function.
    steps.emplace_back("handle SIGALRM stop nopass");
    steps.insert(steps.end(), {"tbreak main", "run", "call (void) alarm(2)"});
  } else if (!is_fatal(result.verdict) && has_frame) {
    steps.push_back("break " + fs::path(frame->location).filename().string());
  }
  steps.emplace_back(result.verdict == Verdict::timeout ? "continue" : "run");
  if (has_frame) steps.push_back(select_frame(frame->function));

  Arguments command{"gdb", "--quiet"};
  for (const std::string& step : steps) command.insert(command.end(), {"-ex", step});
  command.insert(command.end(), {"--args", build.program(target, "replay"), fs::absolute(file)});
  Environment environment = sanitizer_environment(result.allocation_limit);
  // The leak check cannot run under a debugger.
  environment["ASAN_OPTIONS"] += ":symbolize=1:abort_on_error=1:detect_leaks=0";
  environment["UBSAN_OPTIONS"] += ":symbolize=1:abort_on_error=1";
  environment[allocation_limit_variable] = std::to_string(result.allocation_limit);
  run_in_foreground(command, environment);
}

}  // namespace scifuzz::repro
