#include "replay/tool.h"

#include <fmt/format.h>

#include "builds/catalogue.h"
#include "io/text.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {

Result Tools::run(const std::string& family, const std::string& verb, const fs::path& file,
                  const Child::Sink& on_output) {
  if (!workers_.contains(family)) {
    Environment environment = sanitizer_environment(limits_.memory);
    environment["ASAN_OPTIONS"] += ":malloc_context_size=0:detect_leaks=0";
    workers_.emplace(family, Worker{build_.tool(family), environment});
  }
  const Job job{.arguments = {verb, file, std::to_string(limits_.time.count())},
                .on_output = on_output,
                .is_target = true,
                .output_restarts_clock = verb == "dump"};
  return classify(run_capped(workers_.at(family), job, limits_), *build_.symbolizer);
}

Result Tools::run_on(const std::string& family, const std::string& verb, Bytes content,
                     std::string& output) {
  const ScratchFolder folder;
  write_file(folder / "input", content);
  return run(family, verb, folder / "input", [&](std::string_view text) { output += text; });
}

Tools::View Tools::view(const fs::path& file) {
  View view;
  const auto replace_by_error = [&](const std::string& message) {
    view.lines = "ERROR\t" + printable(message) + '\n';
  };
  try {
    read_start_of_file(file, 0);
  } catch (const std::system_error& error) {
    replace_by_error(error.code().message());
    view.result.verdict = Verdict::rejected;
    view.is_unreadable = true;
    return view;
  }
  view.result = run("netcdf", "view", file, [&](std::string_view text) { view.lines += text; });
  if (view.result.verdict == Verdict::timeout) {
    replace_by_error("timeout");
  } else if (is_finding(view.result.verdict)) {
    replace_by_error("child failed: " + view.result.signature);
  }
  return view;
}

std::vector<Tools> make_tools(const Build& build, unsigned jobs, const Limits& limits) {
  std::vector<Tools> tools;
  while (tools.size() < jobs) tools.emplace_back(build, limits);
  return tools;
}

void tell_remarks(const fs::path& file, const Result& result) {
  for (const std::string& remark : result.remarks)
    tell(fmt::format("repro: {}: {}", file.string(), remark));
  if (!result.refusal.empty()) tell(fmt::format("repro: {}: {}", file.string(), result.refusal));
}

Arguments targets_for_archive(const fs::path& file) {
  // Room for a user block, and for the root group's attributes after it.
  return formats_of(read_start_of_file(file, 20 * mebibyte));
}

}  // namespace scifuzz::repro
