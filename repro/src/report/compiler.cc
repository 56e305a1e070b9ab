#include "report/compiler.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t most_kept = 40;

std::mutex mutex;
std::list<std::pair<std::string, std::shared_ptr<const Compiled>>> kept;  // the latest first

std::shared_ptr<const Compiled> recall(const std::string& key) {
  const std::scoped_lock lock{mutex};
  const auto found =
      std::find_if(kept.begin(), kept.end(), [&](const auto& entry) { return entry.first == key; });
  if (found == kept.end()) return {};
  kept.splice(kept.begin(), kept, found);
  return found->second;
}

void remember(const std::string& key, const std::shared_ptr<const Compiled>& compiled) {
  const std::scoped_lock lock{mutex};
  kept.emplace_front(key, compiled);
  if (kept.size() > most_kept) kept.pop_back();
}

}  // namespace

std::shared_ptr<const Compiled> compile_program(Worker& launcher, const Build& build,
                                                const Library& library, const std::string& source,
                                                const Arguments& flags) {
  const std::string key =
      joined(Arguments{build.folder, library.prefix, joined(flags), source}, "\n");
  if (std::shared_ptr<const Compiled> known = recall(key)) return known;
  const auto compiled = std::make_shared<Compiled>();
  const ScratchFolder& folder = compiled->folder;
  compiled->program = folder / "show";
  write_file(folder / "show.c", source);
  Arguments command{build.compiler,
                    folder / "show.c",
                    "-o",
                    compiled->program,
                    "-w",
                    "-fuse-ld=lld",
                    "-Wl,-O0,--threads=1,--build-id=none",
                    "-ffile-prefix-map=" + folder.path().string() + "=/scifuzz/fuzzers/program"};
  for (std::string& flag : split(trim(build.flags + ' ' + build.link_flags), ' '))
    command.push_back(std::move(flag));
  command.emplace_back("-O0");
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), library.link_flags.begin(), library.link_flags.end());
  const Run run = run_capped(launcher, {command}, {.time = Seconds{120}});
  if (run.wait_status != 0) {
    tell("A standalone program did not compile: " + std::string(trim(run.errors).substr(0, 300)));
    return {};
  }
  remember(key, compiled);
  return compiled;
}

}  // namespace scifuzz::repro
