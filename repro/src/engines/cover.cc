#include "engines/cover.h"

#include <fmt/format.h>

#include "engines/fuzzer.h"
#include "io/text.h"
#include "protocol/variables.h"

namespace scifuzz::repro {
namespace {

constexpr Limits pruning_limits{4 * resident_limit, Seconds{6 * 3600}};
constexpr std::size_t last_words = 300;

}  // namespace

std::set<std::string> worth_keeping(const Build& build, const std::string& target,
                                    const ScratchFolder& scratch) {
  // Both engines hand their paths to a shell unquoted, so they get plain relative ones.
  fs::create_symlink(fs::absolute(build.program(target, "fuzzer")), scratch / "fuzzer");
  const fs::path kept = scratch / "kept";
  Environment environment = engine_environment();
  environment.merge(afl_environment("."));
  environment[pruning_variable] = "1";
  Arguments command{"env", "--chdir", scratch.path()};
  if (build.uses_afl()) {
    // afl-cmin overwrites ASAN_OPTIONS, but AddressSanitizer reads its common options here too.
    environment["UBSAN_OPTIONS"] += ':' + environment["ASAN_OPTIONS"] + ":abort_on_error=1";
    // Without -A, an entry that crashes or hangs may stop it.
    command.insert(command.end(), {"afl-cmin", "-A", "-i", "all", "-o", "kept", "-t", "2000", "--",
                                   "./fuzzer", afl_inputs_per_process});
  } else {
    fs::create_directory(kept);
    command.insert(command.end(), {"./fuzzer", "-merge=1", "-timeout=2", "kept", "all"});
  }
  Worker launcher = Worker::launcher(environment);
  const Run run = run_capped(launcher, {command}, pruning_limits);
  std::set<std::string> fingerprints;
  if (run.wait_status == 0) {
    for (const fs::path& file : list_folder(kept))
      fingerprints.insert(fingerprint(read_file(file)));
  }
  if (fingerprints.empty()) {
    const std::size_t shown = std::min(run.errors.size(), last_words);
    tell(fmt::format("repro: the engine could not prune the corpus of {}, so it stays: {}", target,
                     trim(run.errors.substr(run.errors.size() - shown))));
  }
  return fingerprints;
}

}  // namespace scifuzz::repro
