#include "commands/commands.h"
#include "gates/faults.h"
#include "io/error.h"
#include "io/text.h"
#include "replay/tool.h"

namespace scifuzz::repro {

int view_command(const CommonOptions& common, const InputOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options);
  const Build build = choose_build(common.single_flavour(), {"netcdf_tool"});
  std::vector<Tools> tools = make_tools(build, common.jobs, common.limits_or(archive_limits));
  std::vector<std::unique_ptr<Tools::View>> views(files.size());
  Answers answers;
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        views[index] = std::make_unique<Tools::View>(tools[thread].view(files[index]));
      },
      [&](std::size_t index) {
        const std::unique_ptr<Tools::View> view = std::move(views[index]);
        answers.add(view->is_unreadable
                        ? Answer::unknown(files[index].string() + " could not be read")
                        : any_fault(view->result));
        tell_remarks(files[index], view->result);
        print(fmt::format("FILE\t{}\n{}END\n", printable(files[index].string()), view->lines));
      });
  return answers.exit_status();
}

}  // namespace scifuzz::repro
