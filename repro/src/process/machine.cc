#include "process/machine.h"

#include <sys/resource.h>

#include <array>

#include "io/error.h"

namespace scifuzz::repro {
namespace {

struct Need {
  decltype(RLIMIT_AS) resource;
  char flag;
  const char* name;
  rlim_t least;
  rlim_t unit;  // as bash shows it
};

}  // namespace

void require_generous_ulimits(const Limits& limits, bool is_sanitized) {
  // A sanitizer reserves terabytes of addresses.
  const rlim_t addresses = is_sanitized ? RLIM_INFINITY : limits.memory;
  // Samples of the stack are taken after the time is up.
  const auto seconds = static_cast<rlim_t>(limits.time.count()) + 5;
  const std::array<Need, 7> needs{{{RLIMIT_AS, 'v', "address space", addresses, kibibyte},
                                   {RLIMIT_DATA, 'd', "data size", addresses, kibibyte},
                                   {RLIMIT_STACK, 's', "stack size", 4 * mebibyte, kibibyte},
                                   {RLIMIT_FSIZE, 'f', "file size", 64 * mebibyte, kibibyte},
                                   {RLIMIT_NOFILE, 'n', "open files", 64, 1},
                                   {RLIMIT_NPROC, 'u', "processes", 64, 1},
                                   {RLIMIT_CPU, 't', "processor time", seconds, 1}}};
  for (const Need& need : needs) {
    rlimit limit{};
    if (getrlimit(need.resource, &limit) != 0 || limit.rlim_cur >= need.least) continue;
    fail(
        "the limit on {0} is too low, and would pass for a library's fault: ulimit -{1} is {2}, "
        "and must be {3}",
        need.name, need.flag, limit.rlim_cur / need.unit,
        need.least == RLIM_INFINITY ? "unlimited"
                                    : fmt::format("at least {}", need.least / need.unit));
  }
}

void pass_on_machine_fault(const Status& status) {
  if (status.machine_has_failed) throw MachineFault(text_of(status.machine_fault));
}

}  // namespace scifuzz::repro
