#pragma once

// Runs our programs as a user would.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace scifuzz::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

fs::path checkout();
fs::path bin();

// Samples and cases that are not part of the project. Tests skip where the folder is absent.
fs::path shared();

// A Python that has the packages of examples/readers, from SCIFUZZ_PYTHON. Tests skip without one.
std::string readers_python();

std::string content_of(const fs::path& path);
std::vector<fs::path> files_in(const fs::path& folder);

// The folder of a stored finding whose record has this text. Empty if there is none.
fs::path finding_with(const std::string& text, const fs::path& campaign = "campaign");

// Waits for something that must happen soon. The deadline only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition);

struct Ended {
  int status;  // the exit status, or 128 and the signal
  std::string output;
  std::string errors;

  [[nodiscard]] std::vector<Json> json() const;
};

// Each test works in an empty folder of its own, whose name has a space and an accent.
class InFolder : public testing::Test {
 protected:
  InFolder();
  ~InFolder() override;

  static fs::path write(const fs::path& path, const std::string& content);

  pid_t start(const Words& command);
  Ended finish(pid_t process);
  Ended run(const Words& command) { return finish(start(command)); }

  // Runs a gate for a second of fuzzing, or for as long as a busy machine needs to get that far.
  Ended once_it_has_fuzzed(const Words& command, bool takes_time = true);

  static Words repro_command(const Words& arguments);
  Ended repro(const Words& arguments) { return run(repro_command(arguments)); }

  // The same, on the target with the planted bugs.
  static Words planted_command(Words arguments);
  Ended planted(const Words& arguments) { return run(planted_command(arguments)); }

 private:
  fs::path root_;
};

}  // namespace scifuzz::test
