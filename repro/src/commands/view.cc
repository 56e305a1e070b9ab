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
  std::size_t unreadable = 0;
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        views[index] = std::make_unique<Tools::View>(tools[thread].view(files[index]));
      },
      [&](std::size_t index) {
        const std::unique_ptr<Tools::View> view = std::move(views[index]);
        if (is_finding(view->result.verdict)) status = something_found;
        if (view->is_unreadable) ++unreadable;
        tell_remarks(files[index], view->result);
        print(fmt::format("FILE\t{}\n{}END\n", printable(files[index].string()), view->lines));
      });
  if (unreadable != 0) fail("{} could not be read", counted(unreadable, "file"));
  return status;
}

}  // namespace scifuzz::repro
