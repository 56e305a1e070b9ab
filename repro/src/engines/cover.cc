#include "engines/cover.h"

#include <fmt/format.h>

#include <map>

#include "engines/fuzzer.h"
#include "io/text.h"
#include "protocol/variables.h"

namespace scifuzz::repro {
namespace {

constexpr Limits pruning_limits{4 * resident_limit, Seconds{6 * 3600}};
constexpr std::size_t last_words = 300;

// The smallest file for each edge and count, and any that has no trace. afl-cmin would do this, but
// in AFL++ 4.21 it refuses a persistent target.
void keep_a_cover(const ScratchFolder& scratch) {
  std::multimap<std::uintmax_t, fs::path> by_size;
  for (const fs::path& file : list_folder(scratch / "all"))
    by_size.emplace(fs::file_size(file), file);
  std::set<std::string> covered;
  for (const auto& [size, file] : by_size) {
    const fs::path trace = scratch / "traces" / file.filename();
    const Arguments edges = fs::exists(trace) ? split(read_text(trace), '\n') : Arguments{};
    const std::size_t before = covered.size();
    covered.insert(edges.begin(), edges.end());
    if (edges.empty() || covered.size() != before) fs::copy(file, scratch / "kept");
  }
}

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
  fs::create_directory(kept);
  if (build.uses_afl()) {
    environment["ASAN_OPTIONS"] += ":abort_on_error=1";
    command.insert(command.end(), {"afl-showmap", "-q", "-i", "all", "-o", "traces", "-t", "2000",
                                   "--", "./fuzzer", afl_inputs_per_process});
  } else {
    command.insert(command.end(), {"./fuzzer", "-merge=1", "-timeout=2", "kept", "all"});
  }
  Worker launcher = Worker::launcher(environment);
  const Run run = run_capped(launcher, {command}, pruning_limits);
  // afl-showmap's exit status is that of its last file.
  const bool has_traces = !list_folder(scratch / "traces").empty();
  if (has_traces) keep_a_cover(scratch);
  std::set<std::string> fingerprints;
  if (run.wait_status == 0 || has_traces) {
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
