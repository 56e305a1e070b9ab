#include "replay/replayer.h"

#include "verdict/classify.h"

namespace scifuzz::repro {

Result Replayer::replay(const std::string& target, Bytes input, const ReplayOptions& options) {
  const std::pair key{target, options.limits.memory};
  auto worker = workers_.find(key);
  if (worker == workers_.end()) {
    Worker started{build_.program(target, "replay"), sanitizer_environment(options.limits.memory)};
    worker = workers_.emplace(key, std::move(started)).first;
  }
  Job job{.arguments = {}, .input = input, .is_target = true};
  if (options.check_leaks) job.arguments.emplace_back(check_leaks_argument);
  return classify(run_capped(worker->second, job, options.limits), *build_.symbolizer);
}

std::vector<Replayer> make_replayers(const Build& build, unsigned jobs) {
  std::vector<Replayer> replayers;
  while (replayers.size() < jobs) replayers.emplace_back(build);
  return replayers;
}

}  // namespace scifuzz::repro
