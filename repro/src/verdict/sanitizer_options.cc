#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {
namespace {

const std::string common =
    "symbolize=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:color=never";

}  // namespace

Environment sanitizer_environment(std::uint64_t memory_limit) {
  const std::string megabytes = std::to_string(memory_limit / mebibyte);
  return {{"ASAN_OPTIONS", common + ":allocator_may_return_null=1:quarantine_size_mb=16" +
                               ":max_allocation_size_mb=" + megabytes},
          {"UBSAN_OPTIONS", common + ":halt_on_error=1:print_stacktrace=1:report_error_type=1"},
          {"LSAN_OPTIONS", ""}};
}

Environment reader_environment(std::uint64_t memory_limit) {
  Environment environment = sanitizer_environment(memory_limit);
  environment["LSAN_OPTIONS"] = "symbolize=0";
  environment["MSAN_OPTIONS"] = environment["TSAN_OPTIONS"] = common;
  return environment;
}

}  // namespace scifuzz::repro
