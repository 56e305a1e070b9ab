#include "runtime/guided_run.h"

#include <fcntl.h>

#include <unistd.h>
#include <array>
#include <cstdio>

#include "protocol/events.h"
#include "runtime/target.h"

namespace scifuzz {

GuidedRun::GuidedRun(const Format& format, std::filesystem::path pending)
    : runner_([](Bytes input) { return run_target(input).opened; }),
      guide_(format),
      pending_(std::move(pending)) {}

bool GuidedRun::run(Bytes input) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point started = Clock::now();
  const Runner::Result result = runner_.run(input);
  const auto time = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started);
  if (result.died) {
    guide_.note_crash(input, result.stack, time);
    save(input);
  } else {
    guide_.note_run(input, result.opened, time);
  }
  return !result.died;
}

void GuidedRun::save(Bytes input) const {
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "crash-%016zx", hash_of(input));
  const std::filesystem::path path = pending_ / name.data();
  // repro passes over such a name.
  const std::filesystem::path unfinished =
      pending_ / (".unfinished-" + std::to_string(getpid()) + name.data());
  const Descriptor file{open(unfinished.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
  if (!file) throw_errno("cannot write " + path.string());
  write_all(file.get(), input, path);
  if (std::rename(unfinished.c_str(), path.c_str()) != 0)
    throw_errno("cannot write " + path.string());
  emit_event(Event::saved, {name.data()});
}

}  // namespace scifuzz
