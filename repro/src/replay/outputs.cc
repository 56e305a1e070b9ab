#include "replay/outputs.h"

#include <set>

#include "base/mapped_file.h"
#include "builds/catalogue.h"
#include "compare/descriptions.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::set<fs::path> files_under(const fs::path& folder) {
  std::set<fs::path> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) names.insert(entry.path().lexically_relative(folder));
  }
  return names;
}

Arguments formats_of_file(const fs::path& file) { return formats_of(MappedFile{file}.bytes()); }

// Empty where the library cannot read all of it. A dump has no limit on its size.
std::optional<std::string> print_with(Executor& executor, const std::string& library,
                                      const std::string& verb, const fs::path& file) {
  std::string text;
  std::string digest;
  const Result result =
      executor.run({.target = library,
                    .limits = archive_limits,
                    .request = {.verb = verb, .path = file},
                    .on_output = [&](std::string_view more) {
                      text += more;
                      while (verb == "dump" && text.size() >= mebibyte) {
                        digest = fingerprint(as_bytes(digest.append(text, 0, mebibyte)));
                        text.erase(0, mebibyte);
                      }
                    }});
  if (result.verdict != Verdict::ok || result.counts.failed + result.counts.skipped != 0) return {};
  return digest + text;
}

}  // namespace

Arguments formats_in(const fs::path& folder) {
  Arguments targets;
  for (const fs::path& name : files_under(folder)) {
    for (const std::string& target : formats_of_file(folder / name)) targets.push_back(target);
  }
  return targets;
}

const std::vector<ExpectedOutputs::Reading>& ExpectedOutputs::readings_of(const fs::path& name,
                                                                          Executor& executor) {
  const auto [place, is_new] = readings_.try_emplace(name);
  for (const std::string& target : is_new ? formats_of_file(folder_ / name) : Arguments{}) {
    const std::string& library = format_of(target).library;
    for (const std::string verb : {"describe", "dump"}) {
      const auto text = has_tool_for(target, verb)
                            ? print_with(executor, library, verb, folder_ / name)
                            : std::nullopt;
      if (!text) continue;
      place->second.push_back({library, verb, *text});
      break;
    }
  }
  return place->second;
}

Answer ExpectedOutputs::difference_in_file(const fs::path& name, const fs::path& found,
                                           Executor& executor) {
  if (std::ranges::equal(MappedFile{folder_ / name}.bytes(), MappedFile{found}.bytes()))
    return Answer::absent();
  const std::vector<Reading>& readings = readings_of(name, executor);
  if (readings.empty()) {
    const bool may_hold_times =
        std::ranges::any_of(formats_of_file(folder_ / name),
                            [](const std::string& target) { return has_tool_for(target, "dump"); });
    if (may_hold_times)
      return Answer::unknown(name.string() +
                             " has other bytes, and its content cannot be read in full");
    return Answer::seen(fmt::format("{} has other bytes: {}, instead of {}", name.string(),
                                    fs::file_size(found), fs::file_size(folder_ / name)));
  }
  for (const auto& [library, verb, expected] : readings) {
    const std::optional<std::string> text = print_with(executor, library, verb, found);
    if (text == expected) continue;
    if (!text) return Answer::seen(name.string() + " cannot be read");
    const std::string how = verb == "describe" ? judge_description(expected, *text).text() : "";
    return Answer::seen(name.string() + (how.empty() ? " has other content" : ": " + how));
  }
  return Answer::absent();
}

Answer ExpectedOutputs::difference_in(const fs::path& other, Executor& executor) {
  std::set<fs::path> found = files_under(other);
  Answer answer = Answer::absent();
  for (const fs::path& name : files_under(folder_)) {
    if (found.erase(name) == 0) return Answer::seen(name.string() + " is missing");
    const Answer own = difference_in_file(name, other / name, executor);
    if (own.is_seen()) return own;
    if (own.is_unknown()) answer = own;
  }
  return found.empty() ? answer : Answer::seen(found.begin()->string() + " is new");
}

}  // namespace scifuzz::repro
