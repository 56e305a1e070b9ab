#include "fixes/valid_files.h"

#include <algorithm>

#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"
#include "process/parallel.h"

namespace scifuzz::repro {
namespace {

struct Reading {
  Result result;
  std::string values;
};

Reading read_with(Probe& probe, const Target& target, const fs::path& file) {
  Reading reading{
      probe.replayer().replay(target.name, read_file(file),
                              {.check_leaks = false, .wants_report = false, .mutes = true}),
      {}};
  // A recipe checks its values itself.
  if (!format_of(target.name).takes_recipes &&
      library_and_its_needs(target.family).at(0)->has_tool_for("check")) {
    probe.tools().run(target.family, "view", file,
                      [&](std::string_view text) { reading.values += text; });
  }
  return reading;
}

std::string first_different_line(const std::string& before, const std::string& after) {
  constexpr std::size_t shown = 60;
  const auto at = static_cast<std::size_t>(
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
      before.begin());
  const std::size_t line = at == 0 ? 0 : before.rfind('\n', at - 1) + 1;
  const auto excerpt = [&](const std::string& text) {
    const std::string part = text.substr(std::max(line, at - std::min(at, shown / 2)), shown);
    return replace_all(part.substr(0, part.find('\n')), "\t", " ");
  };
  return fmt::format("it gave '{}', and now gives '{}'", excerpt(before), excerpt(after));
}

// Empty where nothing is lost.
std::string change_between(const Reading& before, const Reading& after) {
  const Result& now = after.result;
  const std::string reason = now.refusal.empty() ? "" : ": " + now.refusal;
  if (!reads(now))
    return "it was read, and now " +
           (is_finding(now.verdict) ? "shows " + now.signature : "is refused" + reason);
  if (now.counts.read < before.result.counts.read) {
    return fmt::format("{} were read, and now {}{}", counted(before.result.counts.read, "object"),
                       now.counts.read, reason);
  }
  return before.values == after.values ? "" : first_different_line(before.values, after.values);
}

}  // namespace

ValidFileCheck compare_valid_files(const std::string& library, std::span<Probe> before,
                                   std::span<Probe> after) {
  const Build& build = after[0].build();
  std::vector<std::pair<const Target*, fs::path>> files;
  for (const Target& target : build.targets) {
    if (target.family != library) continue;
    for (fs::path& file : target.seeds()) files.emplace_back(&target, std::move(file));
    for (fs::path& file : list_folder(build.checkout / "seeds/limits" / target.name))
      files.emplace_back(&target, std::move(file));
  }
  std::vector<std::optional<std::string>> changes(files.size());
  ValidFileCheck check;
  for_each_in_parallel(
      files.size(), static_cast<unsigned>(after.size()),
      [&](unsigned thread, std::size_t index) {
        const auto& [target, file] = files[index];
        const Reading first = read_with(before[thread], *target, file);
        if (reads(first.result))
          changes[index] = change_between(first, read_with(after[thread], *target, file));
      },
      [&](std::size_t index) {
        show_progress(fmt::format("comparing valid files: {} of {}", index + 1, files.size()));
        if (!changes[index]) return;
        ++check.compared;
        if (!changes[index]->empty() && !check.first_broken)
          check.first_broken = {files[index].second, *changes[index]};
      });
  if (check.compared == 0) fail("no valid file of {} could be compared", library);
  return check;
}

}  // namespace scifuzz::repro
