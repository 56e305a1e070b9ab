
#include "commands/commands.h"
#include "io/text.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

Result view_of(Executor& executor, const fs::path& file, const Limits& limits) {
  read_start_of_file(file, 0);
  Result view = executor.run(
      {.target = "netcdf", .limits = limits, .request = {"view", file}, .most_output = unlimited});
  if (is_finding(view.verdict))
    view.output = view.verdict == Verdict::timeout
                      ? "ERROR\ttimeout\n"
                      : "ERROR\tchild failed: " + printable(view.signature) + '\n';
  if (!view.refusal.empty()) view.remarks.push_back(view.refusal);
  for (const std::string& remark : view.remarks) tell("repro: " + file.string() + ": " + remark);
  return view;
}

int view_command(const CommonOptions& common, const InputOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options);
  std::vector<std::pair<std::string, Answer>> views(files.size());
  Answers answers;
  Bench{choose_build(common.single_flavour(), {"netcdf_tool"}), common.jobs}.for_each(
      files.size(),
      [&](Executor& executor, std::size_t index) {
        try {
          const Result view = view_of(executor, files[index], common.limits_or(archive_limits));
          views[index] = {view.output, any_fault(view)};
        } catch (const SystemFault& error) {
          views[index] = {"ERROR\t" + error.code().message() + '\n',
                          Answer::unknown(files[index].string() + " could not be read")};
        }
      },
      [&](std::size_t index) {
        const auto [lines, answer] = std::move(views[index]);
        answers.add(answer);
        print("FILE\t" + printable(files[index].string()) + '\n' + lines + "END\n");
      });
  return answers.exit_status();
}

}  // namespace scifuzz::repro
