#include "commands/commands.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {

int dump_command(const CommonOptions& common, const DumpOptions& options) {
  read_start_of_file(options.file, 0);
  const Build build = choose_build(common.single_flavour(), {"hdf5_tool"});
  const Result result =
      Executor{build}.run({.target = "hdf5",
                           .limits = common.limits_or(archive_limits),
                           .request = {"dump", options.file},
                           .on_output = [](std::string_view text) { print(std::string(text)); }});
  for (const std::string& remark : result.remarks) tell("repro: " + remark);
  if (is_finding(result.verdict)) {
    tell(fmt::format("repro: the dump is not complete: {}", result.signature));
    return something_found;
  }
  if (result.verdict == Verdict::rejected)
    fail("HDF5 does not open {}: {}", options.file, result.refusal);
  if (result.counts.skipped != 0) {
    tell(fmt::format("repro: {} left out", counted(result.counts.skipped, "object")));
    for (const std::string& reason : result.skip_reasons) tell("repro: left out: " + reason);
  }
  if (result.counts.failed != 0)
    fail("HDF5 cannot read {}, first {}", counted(result.counts.failed, "object"), result.refusal);
  return nothing_found;
}

}  // namespace scifuzz::repro
