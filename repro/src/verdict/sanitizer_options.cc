#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {

Environment sanitizer_environment(std::uint64_t memory_limit) {
  const std::string megabytes = std::to_string(memory_limit / mebibyte);
  const std::string common = "symbolize=0:handle_abort=1:handle_sigill=1:color=never";
  return {{"ASAN_OPTIONS", common + ":allocator_may_return_null=1:quarantine_size_mb=16" +
                               ":max_allocation_size_mb=" + megabytes},
          {"UBSAN_OPTIONS", common + ":halt_on_error=1:print_stacktrace=1:report_error_type=1"},
          // A reader of the user's may have any of these.
          {"LSAN_OPTIONS", "symbolize=0"},
          {"MSAN_OPTIONS", common},
          {"TSAN_OPTIONS", common}};
}

}  // namespace scifuzz::repro
