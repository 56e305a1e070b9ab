// The rules of docs/architecture.md.
#include <map>
#include <set>
#include <sstream>

#include "program.h"

namespace scifuzz::test {
namespace {

Words lines_of(const fs::path& file) {
  Words lines;
  std::istringstream text{content_of(file)};
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

// For each folder that is a CMake library, itself and all that it uses.
std::map<fs::path, std::set<fs::path>> folders_in_reach() {
  std::map<std::string, fs::path> paths;
  std::map<std::string, Words> uses;
  for (const std::string& line : lines_of(bin() / "../folders.tsv")) {
    std::istringstream fields{line};
    std::string name;
    std::string path;
    std::getline(std::getline(fields, name, '\t'), path, '\t');
    paths[name] = (fs::path(path) / "file").parent_path();
    for (std::string used; fields >> used;) uses[name].push_back(used);
  }
  std::map<fs::path, std::set<fs::path>> reach;
  for (const auto& [name, path] : paths) {
    std::set<std::string> seen;
    for (Words open = uses[name]; !open.empty();) {
      const std::string next = open.back();
      open.pop_back();
      EXPECT_NE(next, name) << "it uses itself";
      if (!paths.contains(next) || !seen.insert(next).second) continue;
      reach[path].insert(paths.at(next));
      open.insert(open.end(), uses[next].begin(), uses[next].end());
    }
    reach[path].insert(path);
  }
  return reach;
}

TEST(Layout, AFolderIncludesOnlyThoseThatItUses) {
  constexpr std::string_view directive = "#include \"";
  std::size_t includes = 0;
  for (const auto& [folder, reach] : folders_in_reach()) {
    for (const fs::path& file : files_in(folder)) {
      for (const std::string& line : lines_of(file)) {
        if (!line.starts_with(directive) || !line.ends_with(".h\"")) continue;
        const fs::path header = line.substr(directive.size(), line.size() - directive.size() - 1);
        const fs::path root =
            checkout() / (fs::exists(checkout() / "fuzzers" / header) ? "fuzzers" : "repro/src");
        EXPECT_TRUE(reach.contains((root / header).parent_path()))
            << file << " includes " << header;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 500);
}

using Names = InFolder;

TEST_F(Names, NoLibraryIsNamedInWhatServesThemAll) {
  // But for the verbs that are about one format.
  Words search{
      "grep",
      "-rnE",
      "--exclude=view.cc",
      "--exclude=dump.cc",
      "--exclude=diff.cc",
      "--exclude=tool.cc",
      "-e",
      "hdf[45]|netcdf|graphblas|lagraph|thinc|H5[A-Z]|(HDF[45]|NETCDF|GRAPHBLAS|LAGRAPH)_"};
  for (const char* path : {"repro/src", "cmake", "scripts", "Makefile", "CMakeLists.txt",
                           "fuzzers/CMakeLists.txt", "fuzzers/base", "fuzzers/protocol",
                           "fuzzers/mutate", "fuzzers/runner", "fuzzers/runtime"}) {
    search.push_back(checkout() / path);
  }
  const Ended ended = run(search);
  EXPECT_EQ(ended.status, 1) << ended.output << ended.errors;
}

}  // namespace

}  // namespace scifuzz::test
