#include "campaign/prune.h"

#include <algorithm>
#include <set>

#include "campaign/corpus.h"
#include "campaign/fuzzer.h"
#include "io/json.h"
#include "io/text.h"
#include "protocol/variables.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

// Pruning costs a run of every entry, which a young corpus is not worth.
constexpr std::size_t entries_to_spare = 5000;

constexpr Limits pruning_limits{4 * resident_limit, Seconds{6 * 3600}};
constexpr std::size_t last_words = 300;

// Their fingerprints. There are none if the engine fails.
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

}  // namespace

void prune_if_due(const Build& build, const Layout& layout, const std::string& target) {
  const fs::path corpus = layout.corpus(target);
  const fs::path record = layout.pruning() / (target + ".json");
  const auto is_due = [&] {
    const auto count = [](const Json& stored) { return stored.at("kept").get<std::size_t>(); };
    const std::size_t kept = fs::exists(record) ? read_stored(record, format_version, count) : 0;
    return list_folder(corpus).size() > 2 * kept + entries_to_spare;
  };
  if (!is_due()) return;
  fs::create_directories(layout.pruning());
  const Descriptor lock = try_to_lock_file(layout.pruning() / ('.' + target + ".lock"));
  if (!lock || !is_due()) return;

  const ScratchFolder scratch;
  const std::vector<fs::path> names = copy_files(corpus, scratch / "all");
  std::set<std::string> wanted = worth_keeping(build, target, scratch);
  std::size_t kept = names.size();
  if (!wanted.empty()) {
    for (const fs::path& name : names) {
      const bool is_wanted = wanted.erase(fingerprint(read_file(scratch / "all" / name))) != 0;
      if (is_wanted || name.string().starts_with(seed_prefix)) continue;
      fs::remove(corpus / name);
      --kept;
    }
    tell(fmt::format("{}: pruned the corpus from {} entries to {}", target, names.size(), kept));
  }
  write_file(record, to_text({{"format_version", format_version}, {"kept", kept}}) + '\n');
}

}  // namespace scifuzz::repro
