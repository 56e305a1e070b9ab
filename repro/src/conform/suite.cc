#include "conform/suite.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compare/descriptions.h"
#include "io/json.h"
#include "io/text.h"
#include "mutate/breakers.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;
constexpr unsigned most_draws = 200;

const TargetFormat& format_in(const fs::path& root, const std::string& format) {
  Arguments names;
  for (const fs::path& folder : list_folder(root)) {
    if (fs::is_directory(folder)) names.push_back(folder.filename());
  }
  if (std::count(names.begin(), names.end(), format) != 0) return target_of_format(format);
  fail("{} has no folder '{}'{}{}", root.string(), format, names.empty() ? "" : "; choose from ",
       fmt::join(names, ", "));
}

}  // namespace

Suite::Suite(const fs::path& root, const std::string& format, bool tries_the_library)
    : format_(format_in(root, format)),
      folder_(root / format),
      tries_the_library_(tries_the_library) {}

Suite::Suite(const TargetFormat& format, const Build& build)
    : format_(format), folder_(format.name) {
  std::vector<Buffer> seeds;
  for (const fs::path& seed : build.target(format.target).seeds()) seeds.push_back(read_file(seed));
  for (Breaker& breaker : break_each_rule(format, seeds)) {
    // Those of the format beneath are that one's to try.
    if (breaker.rule->is_an_error() && breaker.rule->format() == format.name) {
      invalid_.push_back({std::string(breaker.rule->id),
                          std::string(breaker.rule->says),
                          std::move(breaker.file),
                          {},
                          {},
                          seeds[breaker.original]});
    }
  }
  if (invalid_.empty()) fail("there are no rules for the format '{}'", format.name);
}

std::string Suite::file_name(const Example& example) const {
  return example.feature + std::string(format_.extensions.substr(0, format_.extensions.find(' ')));
}

Arguments Suite::features() const {
  Arguments names;
  for (const Example& example : invalid_) names.push_back(example.feature);
  if (!names.empty()) return names;
  for (const fs::path& file : list_folder(folder_)) {
    if (file.extension() == ".json") names.push_back(file.stem());
  }
  if (names.empty()) fail("{} holds no expectation", folder_.string());
  return names;
}

Example Suite::read(const std::string& feature) const {
  for (const Example& example : invalid_) {
    if (example.feature == feature) return example;
  }
  if (!invalid_.empty())
    fail("there is no rule '{}' that a file of {} must keep", feature, format_.name);
  const fs::path expectation = folder_ / (feature + ".json");
  if (!fs::exists(expectation)) fail("there is no feature '{}' in {}", feature, folder_.string());
  Example example{feature, {}, {}, read_text(expectation)};
  try {
    judge_description(example.expected, example.expected);
  } catch (const std::runtime_error& error) {
    fail("{} is damaged: {}", expectation.string(), error.what());
  }
  example.about = parse_stored(example.expected, expectation, format_version,
                               [](const Json& stored) { return stored.value("about", ""); });
  example.content = read_file(folder_ / file_name(example));
  return example;
}

fs::path Suite::copy(const Example& example, const fs::path& other_root) const {
  const fs::path folder = other_root / folder_.filename();
  fs::create_directories(folder);
  write_file(folder / file_name(example), example.content);
  if (!example.expected.empty()) write_file(folder / (example.feature + ".json"), example.expected);
  return folder / file_name(example);
}

std::optional<Example> Suite::write_from(Bytes recipe, const std::string& feature,
                                         Executor& executor) const {
  const Result written = run_tool(executor, format_.library, "example", recipe, {});
  if (written.verdict != Verdict::ok) return {};
  const std::string& output = written.output;
  const std::size_t line = output.find('\n') + 1;
  const Bytes file = as_bytes(output).subspan(line);
  if (!format_.recognizes(file)) return {};
  if (!tries_the_library_) {
    const Result read = run_tool(executor, format_.library, "describe", file, {});
    if (read.verdict != Verdict::ok ||
        judge_description(output.substr(0, line), read.output).state != Judgement::State::right)
      return {};
  }
  return Example{feature,
                 {},
                 {file.begin(), file.end()},
                 output.substr(0, line),
                 {recipe.begin(), recipe.end()}};
}

Example Suite::write_random(std::uint64_t seed, std::size_t number, Executor& executor) const {
  std::seed_seq seeds{seed, seed >> 32, number};
  std::mt19937 random{seeds};
  for (unsigned draw = 0; draw < most_draws; ++draw) {
    Buffer recipe(256 + random() % 1280);
    for (std::uint8_t& byte : recipe) byte = static_cast<std::uint8_t>(random());
    if (auto example = write_from(recipe, fmt::format("random-{}-{}", seed, number), executor))
      return *example;
  }
  fail("{} wrote no valid file from {} recipes", format_.library, most_draws);
}

}  // namespace scifuzz::repro
