// Runs a target without an engine: on the files named, or as a worker of `repro`.
#include <fcntl.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "base/descriptor.h"
#include "protocol/call_record.h"
#include "protocol/events.h"
#include "protocol/request.h"
#include "protocol/status.h"
#include "protocol/variables.h"
#include "record/record.h"
#include "runner/quick_heap.h"
#include "runtime/allocation_limit.h"
#include "runtime/memcheck.h"
#include "runtime/stack_samples.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"
#include "watch/watch.h"

namespace scifuzz {
namespace {

void report_refusal(std::size_t size) {
  std::uint64_t& smallest = status().smallest_refused_allocation;
  const bool is_first = smallest == 0;
  if (is_first || size < smallest) smallest = size;
  if (!is_first) return;
  const std::string title = std::string(refusal_marker) + " of " + std::to_string(size) + " bytes";
  print_stack(title.c_str());
}

// A witness without a read is of a fault in writing, which only its recipe repeats.
void run(Bytes input) {
  const bool takes_recipes = question_witness != nullptr || sweep_of != nullptr;
  if (!takes_recipes || !is_witness(input)) return void(run_target(input));
  const Witness witness = parse_witness(input);
  if (question_witness != nullptr && witness.notes.contains("expected")) {
    wrong_value_policy().prints_evidence = false;
    run_guarded([&] { return question_witness(witness); });
  } else {
    wrong_value_policy().sought = witness.text("signature");
    wrong_value_policy().mutes = false;
    run_target(witness.recipe());
    if (has_had_a_fault) return;  // It had only the one, and may have left the library unusable.
    // That fault is gone, or has another name now. Any other must not pass for a mended one.
    wrong_value_policy().sought.clear();
    wrong_value_policy().mutes = true;
    run_target(witness.recipe());
  }
}

// Returns whether the input leaked.
bool replay(Bytes input, bool check_leaks) {
#if __has_feature(address_sanitizer)
  // The search costs more than most inputs, so it runs only when the heap has changed.
  const std::size_t allocated = __sanitizer_get_current_allocated_bytes();
  run(input);
  return check_leaks && !has_had_a_fault &&
         __sanitizer_get_current_allocated_bytes() != allocated &&
         __lsan_do_recoverable_leak_check() != 0;
#else
  run(input);
  if (check_leaks && !has_had_a_fault) memcheck::look_for_leaks();
  return false;
#endif
}

Buffer read_input(const std::string& path) {
  const Descriptor file{open(path.c_str(), O_RDONLY)};
  if (!file) throw_errno("cannot open " + path);
  return read_regular_file(file.get(), path);
}

int answer(const RunRequest& request) {
  limit_allocations(request.allocation_limit, report_refusal);
  wrong_value_policy() = {request.ignored, request.sought, !request.stays, request.mutes};
  if (request.step) take_only_step(*request.step);
  edition = request.edition;
  if (!request.stays) {
    ask_for_reasons();
    const Buffer input = read_regular_file(STDIN_FILENO, "the input");
    if (request.watched.size != 0) watch::start(input, request.watched);
    return replay(input, request.check_leaks) ? 1 : 0;
  }
  // Most of a fork's time goes to touching fresh pages. So these inputs share one, and have the
  // heap of a campaign.
  quick_heap::start();
  status().smallest_refused_allocation = 0;
  run(read_input(request.path));
  return 0;
}

[[noreturn]] void serve(const Arguments& warming_files) {
  run_target({});  // Initializes the library once for all children.
  install_stack_sampler();
  memcheck::warm_up([&] {
    for (const std::string& path : warming_files) run_target(read_input(path));
  });
  serve_requests(answer);
}

int replay_files(const Arguments& paths) {
  if (const char* bytes = std::getenv(allocation_limit_variable)) {
    limit_allocations(std::stoull(bytes), report_refusal);
  }
  for (const std::string& path : paths) {
    if (replay(read_input(path), true)) _exit(1);
    std::puts(status().outcome.opened ? "ok" : "rejected");
  }
  return 0;
}

int record_calls(const Arguments& arguments) {
  static const Buffer input = read_input(arguments.at(3));
  edition = static_cast<unsigned>(std::stoul(arguments[2]));
  record::start(arguments[1].c_str(), input.data(), input.size());
  _exit(replay_files({arguments[3]}));
}

}  // namespace
}  // namespace scifuzz

#if __has_feature(address_sanitizer)
// The sanitizer checks sscanf() and its like only afterwards. Its own unwinder then dies on the
// overwritten stack, and the report has no frames.
extern "C" void __asan_on_error() {
  const std::string_view kind = __asan_get_report_description();
  if (kind == "stack-buffer-overflow" && __asan_get_report_access_type() == 1)
    scifuzz::print_stack_as_far_as_it_goes(scifuzz::frames_marker);
}
#endif

int main(int argc, char** argv) try {
  using namespace scifuzz;
  const Arguments arguments(argv + 1, argv + argc);
  if (arguments.empty()) {
    std::fprintf(stderr, "usage: %s FILE...\n", argv[0]);
    return 2;
  }
  if (arguments[0] == serve_flag) serve({arguments.begin() + 1, arguments.end()});
  return arguments[0] == record_flag ? record_calls(arguments) : replay_files(arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
