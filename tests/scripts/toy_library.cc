#include "scripts/toy_library.h"

#include <csignal>
#include <cstdlib>

namespace scifuzz::test {

ToyLibrary::ToyLibrary() {
  fs::copy(checkout() / "tests/planted/toy", "toy", fs::copy_options::recursive);
  run({"git", "init", "-q", "toy/source"});
  commit("Release 1.0");
  run({"git", "-C", "toy/source", "tag", "v1.0"});
  setenv("SCIFUZZ_CACHE", fs::absolute("cache").c_str(), 1);
}

// The flavours are named after this test's folder, so none would be used again.
ToyLibrary::~ToyLibrary() {
  for (const fs::path& flavour : flavours_naming(fs::absolute("toy"))) fs::remove_all(flavour);
}

std::vector<fs::path> ToyLibrary::flavours_naming(const std::string& path) {
  std::vector<fs::path> flavours = files_in(checkout() / "build/flavours");
  std::erase_if(flavours, [&](const fs::path& flavour) {
    // CMake escapes accents, and another test's may be half written.
    const Json manifest = Json::parse(content_of(flavour / "bin/manifest.json"), nullptr, false);
    return manifest.dump().find(path) == std::string::npos;
  });
  return flavours;
}

void ToyLibrary::SetUp() {
  const Ended built =
      run({"env", "MORE_LIBRARIES=toy", checkout() / "scripts/build.sh", "fuzzers_toy"});
  ASSERT_EQ(built.status, 0) << built.errors;
  program_ = built.output.substr(0, built.output.size() - 1) + "/bin/repro";
}

fs::path ToyLibrary::failing_file() { return write("long name", "TOY\x10" + std::string(40, 'n')); }

void ToyLibrary::patch(const std::string& old_text, const std::string& new_text) {
  std::string source = content_of(checkout() / "tests/planted/toy/source/toy.c");
  write("toy/source/toy.c", source.replace(source.find(old_text), old_text.size(), new_text));
}

void ToyLibrary::refuse_if(const std::string& condition) {
  patch("file[3] > size - 4", "file[3] > size - 4 || " + condition);
}

std::string ToyLibrary::commit(const std::string& subject) {
  run({"git", "-C", "toy/source", "add", "."});
  // Fixed dates give fixed hashes, by which git chooses among equally good commits to bisect.
  const std::string date = "2020-01-01T00:00:00Z";
  run({"env", "GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date, "git", "-C", "toy/source",
       "-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "--allow-empty", "-qm",
       subject});
  const std::string line = run({"git", "-C", "toy/source", "rev-parse", "HEAD"}).output;
  return line.substr(0, line.find('\n'));
}

Words ToyLibrary::toy_command(Words arguments) {
  arguments.insert(arguments.begin(), program_);
  return arguments;
}

fs::path ToyLibrary::fuzz_until(const std::string& text, const fs::path& out, const Words& flags) {
  Words arguments{"fuzz", "toy", "--jobs", "1", "--time", "0", "--out", out};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const pid_t campaign = start(toy_command(arguments));
  fs::path found;
  EXPECT_TRUE(eventually([&] {
    found = finding_with(text, out);
    return !found.empty();
  }));
  kill(campaign, SIGINT);
  EXPECT_EQ(finish(campaign).status, 0);
  return found;
}

}  // namespace scifuzz::test
