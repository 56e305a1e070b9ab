#include "fixes/valid_files.h"

#include <algorithm>
#include <atomic>
#include <fstream>

#include "base/text.h"
#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"
#include "mutate/breakers.h"
#include "process/parallel.h"
#include "validate/validation.h"

namespace scifuzz::repro {
namespace {

// A small valid file can hold billions of values. Both builds print this much of them.
constexpr std::size_t most_printed = 2 * mebibyte;

struct Reading {
  Result replay;
  Result printing = {Verdict::ok};
  std::string values = {};

  // Equal for two readings that agree.
  [[nodiscard]] std::string digest() const {
    return fmt::format("{} {} {} {} {}", name_of(replay.verdict), replay.counts.read,
                       replay.output_digest, name_of(printing.verdict),
                       fingerprint(as_bytes(values)));
  }
};

// A recipe checks its values itself, and the programs have another target's files.
bool is_printed(const Target& target) {
  const TargetFormat& format = format_of(target.name);
  return !format.takes_recipes && !format.runs_programs && has_tool_for(target.name, "check");
}

Reading read_with(Executor& executor, const Target& target, const fs::path& file) {
  Reading reading{
      executor.run({target.name, read_file(file), {}, {.check_leaks = false, .mutes = true}})};
  if (!reads(reading.replay) || !is_printed(target)) return reading;
  struct Enough {};
  try {
    const auto take = [&](std::string_view text) {
      if ((reading.values += text).size() >= most_printed) throw Enough{};
    };
    reading.printing = executor.run({.target = target.family,
                                     .limits = archive_limits,
                                     .request = {"view", file},
                                     .on_output = take});
  } catch (const Enough&) {
    reading.values.resize(most_printed);
  }
  return reading;
}

// Where the unpatched build's digest of a file is kept. A new program has another place.
fs::path kept_digest(const Build& build, const Target& target, const fs::path& file) {
  std::string identity = read_text(file);
  std::vector<fs::path> programs{build.program(target.name, "replay")};
  if (is_printed(target)) programs.push_back(build.tool(target.family));
  for (const fs::path& program : programs)
    identity +=
        program.string() + std::to_string(fs::last_write_time(program).time_since_epoch().count());
  return build.folder / "../valid-files" / fingerprint(as_bytes(identity));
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

Answer breakage_between(const Reading& before, const Reading& after) {
  const Result& now = after.replay;
  const std::string reason = now.refusal.empty() ? "" : ": " + now.refusal;
  if (!reads(now))
    return Answer::seen("it was read, and now " + (is_finding(now.verdict)
                                                       ? "shows " + now.signature
                                                       : "is refused" + reason));
  if (now.counts.read < before.replay.counts.read) {
    return Answer::seen(fmt::format("{} were read, and now {}{}",
                                    counted(before.replay.counts.read, "object"), now.counts.read,
                                    reason));
  }
  if (now.counts.read == before.replay.counts.read &&
      now.output_digest != before.replay.output_digest)
    return Answer::seen("it gives other values now");
  if (is_finding(before.printing.verdict))
    return Answer::unknown("the unpatched library does not print its values: " +
                           before.printing.signature);
  if (is_finding(after.printing.verdict))
    return Answer::seen("printing its values now ends in " + after.printing.signature);
  return before.values == after.values
             ? Answer::absent()
             : Answer::seen(first_different_line(before.values, after.values));
}

// Empty for a file that the unpatched libraries do not read either.
std::optional<Answer> breakage_of(const Target& target, const fs::path& file, Executor& before,
                                  Executor& after) {
  const Reading now = read_with(after, target, file);
  const fs::path kept = kept_digest(before.build(), target, file);
  if (fs::exists(kept) && read_text(kept) == now.digest()) return Answer::absent();
  const Reading then = read_with(before, target, file);
  if (!reads(then.replay)) return {};
  // An installation may not be written to, and then only takes longer.
  std::error_code refused;
  fs::create_directories(kept.parent_path(), refused);
  if (!is_finding(then.printing.verdict)) std::ofstream{kept} << then.digest();
  return breakage_between(then, now);
}

// The reason, where that is so. A crash is no refusal: the patch must then make the file open.
std::optional<std::string> new_refusal(const std::string& target, Bytes file, Executor& before,
                                       Executor& after) {
  const Execution opening{target, file, {}, {.check_leaks = false, .step = 0}, Seconds{2}};
  const Result now = after.run(opening);
  if (now.verdict != Verdict::rejected || before.run(opening).verdict == Verdict::rejected)
    return {};
  return now.refusal;
}

std::optional<ValidFileCheck> first_refused_breaker(const Target& target, Executor& before,
                                                    Executor& after) {
  std::vector<Buffer> seeds;
  for (const fs::path& seed : target.seeds()) seeds.push_back(read_file(seed));
  for (Breaker& breaker : break_each_rule(format_of(target.name), seeds)) {
    if (const Answer refusal =
            refusal_of_a_tolerated_file(target.name, breaker.file, before, after);
        refusal.is_seen())
      return ValidFileCheck{0, refusal, {}, std::move(breaker.file)};
  }
  return {};
}

}  // namespace

Answer refusal_of_a_tolerated_file(const std::string& target, Bytes file, Executor& before,
                                   Executor& after) {
  const Validation found = validate(file, format_of(target));
  if (found.breaches.empty() || found.state(false) != Validation::State::valid)
    return Answer::absent();
  const std::optional<std::string> reason = new_refusal(target, file, before, after);
  return reason ? Answer::seen(
                      fmt::format("it breaks only {}, as real writers do, and now is refused: {}",
                                  found.breaches[0].rule->id, *reason))
                : Answer::absent();
}

std::vector<fs::path> newly_refused(const fs::path& corpus, const std::string& target,
                                    Bench& before, Bench& after) {
  const TargetFormat& format = format_of(target);
  if (format.rules.empty() || format.takes_recipes) return {};
  std::vector<fs::path> files = list_folder(corpus);
  for_each_in_parallel(
      files.size(), static_cast<unsigned>(after.executors.size()),
      [&](unsigned thread, std::size_t index) {
        show_progress(fmt::format("{}'s corpus: {} of {}", target, index + 1, files.size()));
        const Buffer file = fs::is_regular_file(files[index]) ? read_file(files[index]) : Buffer{};
        if (validate(file, format).state(true) != Validation::State::valid ||
            !new_refusal(target, file, before.executors[thread], after.executors[thread]))
          files[index].clear();
      });
  std::erase(files, fs::path{});
  return files;
}

ValidFileCheck compare_valid_files(const std::string& library, std::span<Executor> before,
                                   std::span<Executor> after) {
  const Build& build = after[0].build();
  std::vector<std::pair<const Target*, fs::path>> files;
  for (const Target& target : build.targets) {
    if (target.family != library) continue;
    for (fs::path& file : target.seeds()) files.emplace_back(&target, std::move(file));
    for (fs::path& file : list_folder(build.checkout / "seeds/limits" / target.name))
      files.emplace_back(&target, std::move(file));
  }

  std::vector<std::optional<Answer>> breakages(files.size());
  std::atomic<bool> is_broken = false;
  for_each_in_parallel(
      files.size(), static_cast<unsigned>(after.size()), [&](unsigned thread, std::size_t index) {
        if (is_broken) return;
        show_progress(fmt::format("comparing valid files: {} of {}", index + 1, files.size()));
        const auto& [target, file] = files[index];
        breakages[index] = breakage_of(*target, file, before[thread], after[thread]);
        if (breakages[index] && breakages[index]->is_seen()) is_broken = true;
      });
  Answers answers{"no valid file of " + library + " could be compared"};
  std::size_t compared = 0;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!breakages[index]) continue;
    const Answer& breakage = *breakages[index];
    const fs::path& file = files[index].second;
    if (breakage.is_seen()) return {compared, breakage, file};
    answers.add(breakage.is_absent() ? breakage
                                     : Answer::unknown(file.string() + ": " + breakage.text()));
    ++compared;
  }
  for (const Target& target : build.targets) {
    if (target.family != library || format_of(target.name).runs_programs) continue;
    if (std::optional<ValidFileCheck> refused = first_refused_breaker(target, before[0], after[0]))
      return std::move(*refused);
  }
  return {compared, answers.sum(), {}};
}

}  // namespace scifuzz::repro
