#include "commands/commands.h"
#include "io/error.h"
#include "io/text.h"
#include "replay/tool.h"

namespace scifuzz::repro {

int view_command(const CommonOptions& common, const InputOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options);
  const Build build = choose_build(common.single_flavour(), {"netcdf_tool"});
  std::vector<Tools> tools = make_tools(build, common.jobs, common.limits_or(archive_limits));
  std::vector<std::unique_ptr<Tools::View>> views(files.size());
  int status = nothing_found;
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        views[index] = std::make_unique<Tools::View>(tools[thread].view(files[index]));
      },
      [&](std::size_t index) {
        const std::unique_ptr<Tools::View> view = std::move(views[index]);
        if (is_finding(view->result.verdict)) status = something_found;
        print(fmt::format("FILE\t{}\n{}END\n", printable(files[index].string()), view->lines));
      });
  return status;
}

}  // namespace scifuzz::repro
