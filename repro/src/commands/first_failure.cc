#include "commands/first_failure.h"

#include "io/error.h"

namespace scifuzz::repro {

Failure find_failure(const std::string& path, const Arguments& targets, Buffer input,
                     Replayer& replayer, const CommonOptions& common) {
  if (targets.empty()) fail("{} is in no format that is recognized; try --target", path);
  const ReplayOptions options{
      .limits = common.limits(), .file_name = fs::path(path).filename(), .mutes = !common.no_mute};
  Result result;
  for (const std::string& target : targets) {
    result = replayer.replay(target, input, options);
    if (result.verdict == Verdict::ok && replayer.has_reader()) {
      replayer.compare_values();
      result = replayer.replay(target, input, options);
    }
    if (is_finding(result.verdict)) return {target, std::move(input), result, options.file_name};
  }
  fail("{} does not fail: its verdict is {}{}{}", path, name_of(result.verdict),
       result.refusal.empty() ? "" : ": ", result.refusal);
}

}  // namespace scifuzz::repro
