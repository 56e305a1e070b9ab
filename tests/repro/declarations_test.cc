#include <set>

#include "builds/catalogue.h"
#include "io/pattern.h"
#include "io/text.h"
#include "program.h"

namespace scifuzz::test {
namespace {

// repro reads them as it starts, and the tests that call its functions need them too.
class Declared : public testing::Environment {
  void SetUp() override { repro::learn_declarations(bin()); }
};
const testing::Environment* const declared = testing::AddGlobalTestEnvironment(new Declared);

TEST(Declarations, EveryFormatHasATargetThatReadsIt) {
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  std::set<std::string_view> read;
  for (const Json& target : manifest["targets"]) {
    read.insert(repro::format_of(target["name"].get<std::string>()).name);
  }
  for (const Format* format : all_formats())
    EXPECT_TRUE(read.contains(format->name)) << format->name;
}

// The cells of each row of the table that starts with `heading`.
std::vector<Words> table_in(const fs::path& page, const std::string& heading) {
  const std::string text = content_of(checkout() / page);
  const std::size_t start = text.find(heading);
  std::vector<Words> rows;
  for (const std::string& line :
       repro::split(text.substr(start, text.find("\n\n", start) - start), '\n')) {
    if (line.starts_with("|-")) continue;
    Words& cells = rows.emplace_back();
    for (const std::string& cell : repro::split(line.substr(1, line.size() - 2), '|'))
      cells.push_back(repro::replace_all(repro::trim(cell), "`", ""));
  }
  return rows;
}

// As the pages spell it, such as netCDF-C.
std::string library_named(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return name.substr(0, name.find('-'));
}

std::set<std::string> libraries_with_sources() {
  std::set<std::string> names;
  for (const fs::path& folder : fs::directory_iterator(checkout() / "fuzzers")) {
    if (fs::exists(folder / "source.cmake")) names.insert(folder.filename());
  }
  return names;
}

TEST(Declarations, TheDocsTableOfTargetsHasThemAllAndNoOther) {
  std::set<std::pair<std::string, std::string>> declared_targets;
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  for (const Json& library : manifest["declarations"]) {
    for (const Json& target : library["targets"])
      declared_targets.emplace(library["name"], target["name"]);
  }
  std::set<std::pair<std::string, std::string>> listed;
  for (const Words& row : table_in("docs/campaigns.md", "| Family | Target |")) {
    for (const std::string& target : repro::split(row.at(1), ','))
      listed.emplace(row[0], repro::trim(target));
  }
  listed.erase({"Family", "Target"});
  EXPECT_EQ(listed, declared_targets);
}

TEST_F(InFolder, TheDocsTableOfLibrariesHasThePinnedVersions) {
  const std::vector<Words> table = table_in("docs/libraries.md", "| `LIBS` |");
  std::set<std::string> listed;
  for (std::size_t column = 1; column < table[0].size(); ++column) {
    const std::string library = *listed.insert(library_named(table[0][column])).first;
    // Only its pins, which come before anything that needs a project.
    write("pins.cmake", "cmake_minimum_required(VERSION 3.25)\ninclude([[" +
                            (checkout() / "cmake/libraries/Sets.cmake").string() + "]])\n" + R"(
      file(READ "${FOLDER}/source.cmake" text)
      string(REGEX REPLACE "(SHA256 [0-9a-f]+\\)(\nendforeach\\(\\))?)\n\n.*" "\\1" pins "${text}")
      cmake_language(EVAL CODE "${pins}")
      string(REGEX REPLACE ".*-" "" version "${${SET}_${LIBRARY}_VERSION}")
      message("${version}"))");
    for (std::size_t row = 1; row < table.size(); ++row) {
      const std::string set = table[row][0].substr(0, table[row][0].find(' '));
      const std::string pinned{
          repro::trim(run({"cmake", "-DFOLDER=" + (checkout() / "fuzzers" / library).string(),
                           "-DSET=" + set, "-DLIBRARY=" + library, "-P", "pins.cmake"})
                          .errors)};
      EXPECT_THAT(' ' + table[row].at(column),
                  testing::EndsWith(' ' + (pinned.empty() ? "none" : pinned)))
          << library << " in " << set;
    }
  }
  EXPECT_EQ(listed, libraries_with_sources());
}

TEST(Declarations, TheServicesAndTheDisclosurePageHaveEachLibrary) {
  std::set<std::string> built;
  const std::string script = content_of(checkout() / "oss-fuzz/build.sh");
  for (std::size_t end = 0; (end = script.find("=$SRC/", end + 1)) != std::string::npos;) {
    const std::size_t start = script.find_last_of("\" \n", end);
    if (script[start] == '"') built.insert(script.substr(start + 1, end - start - 1));
  }
  EXPECT_EQ(built, libraries_with_sources());

  std::set<std::string> reported;
  for (const Words& row : table_in("SECURITY.md", "| Library |"))
    reported.insert(library_named(row[0]));
  EXPECT_THAT(reported, testing::IsSupersetOf(libraries_with_sources()));

  const std::string families = repro::Pattern{R"(family: \[(.*)\])"}
                                   .find_in(content_of(checkout() / ".github/workflows/fuzz.yml"))
                                   .value();
  Words declared_families;
  for (const repro::Declaration& library : repro::declared_libraries())
    declared_families.push_back(library.name);
  EXPECT_THAT(repro::split(repro::replace_all(families, " ", ""), ','),
              testing::UnorderedElementsAreArray(declared_families));
}

}  // namespace

}  // namespace scifuzz::test
