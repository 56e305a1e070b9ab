// The rulebook: what keeps it, what breaks it, and what lists it.
#include <fmt/format.h>

#include <set>

#include "builds/catalogue.h"
#include "io/files.h"
#include "io/text.h"
#include "mutate/breakers.h"
#include "program.h"
#include "validate/validation.h"

namespace scifuzz::test {
namespace {

std::string rules_broken_by(const Validation& found, bool is_strict) {
  std::string ids;
  for (const Breach& breach : found.breaches) {
    if (is_strict || breach.rule->is_an_error()) (ids += breach.rule->id) += ' ';
  }
  return ids;
}

TEST(Rules, EverySeedSampleAndConformanceFileIsValid) {
  std::size_t files = 0;
  for (const fs::path& root :
       {checkout() / "seeds", checkout() / "conformance", shared() / "samples",
        shared() / "cases/features", shared() / "cases/valid"}) {
    std::error_code absent;
    for (const fs::path& path : fs::recursive_directory_iterator(root, absent)) {
      if (!fs::is_regular_file(path) || path.parent_path().string().ends_with("roundtrip"))
        continue;
      const Buffer file = repro::read_file(path);
      const Validation found = validate(file);
      if (format_named(found.format).rules.empty()) continue;
      EXPECT_EQ(rules_broken_by(found, false), "") << path;
      EXPECT_EQ(found.unchecked, "") << path;
      ++files;
    }
  }
  EXPECT_GT(files, 650);
}

class EachFormat : public testing::TestWithParam<std::string> {};

TEST_P(EachFormat, HasForEachRuleASmallFileThatBreaksIt) {
  const Format& format = format_named(GetParam());
  std::vector<Buffer> seeds;
  const std::string target = repro::target_of_format(GetParam()).target;
  for (const std::string& folder : {target, target + "_2"}) {
    for (const fs::path& path : files_in(checkout() / "seeds" / folder))
      seeds.push_back(repro::read_file(path));
  }
  std::set<std::string_view> unbroken;
  for (const Rule& rule : format.rules) unbroken.insert(rule.id);
  ASSERT_EQ(unbroken.size(), format.rules.size());
  std::size_t alone = 0;
  for (const Breaker& breaker : break_each_rule(format, seeds)) {
    if (unbroken.erase(breaker.rule->id) == 0) continue;
    const Validation found = validate(breaker.file, format);
    EXPECT_THAT(rules_broken_by(found, true), HasSubstr(std::string(breaker.rule->id) + ' '));
    EXPECT_EQ(found.state(true), Validation::State::invalid);
    EXPECT_LT(breaker.file.size(), 64 * kibibyte) << breaker.rule->id;
    alone += std::all_of(found.breaches.begin(), found.breaches.end(),
                         [&](const Breach& one) { return one.rule == breaker.rule; })
                 ? 1
                 : 0;
  }
  EXPECT_THAT(unbroken, testing::IsEmpty());
  EXPECT_GE(alone, format.rules.size() * 4 / 5);
}

INSTANTIATE_TEST_SUITE_P(Rules, EachFormat,
                         testing::Values("hdf5", "netcdf4", "netcdf3", "hdf4", "grb", "grb_blob",
                                         "matrix_market", "fits"),
                         [](const auto& row) { return row.param; });

TEST(Rules, TheDocsListThemAll) {
  const std::string page = content_of(checkout() / "docs/rules.md");
  for (const Rule* rule : all_rules()) {
    EXPECT_THAT(page,
                HasSubstr(fmt::format("| `{}` | {}{} | {} |\n", rule->id, rule->says,
                                      rule->is_an_error() ? "" : " (tolerated)", rule->source)))
        << "run scripts/list-rules.sh";
  }
  EXPECT_EQ(std::count(page.begin(), page.end(), '|'), 4 * (all_rules().size() + 16));
}

}  // namespace
}  // namespace scifuzz::test
