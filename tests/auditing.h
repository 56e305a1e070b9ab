#pragma once

// Runs `repro audit`, on the sanitized libraries that the tests have.

#include <map>

#include "program.h"

namespace scifuzz::test {

class Auditing : public InFolder {
 protected:
  using Rows = std::map<std::string, Json>;  // by the file's name

  Auditing();

  static Words command(Words arguments);
  Ended audit(const Words& arguments) { return run(command(arguments)); }
  Rows rows(const Words& arguments);

  static void expect(const Rows& all, const std::string& name, const std::string& state,
                     const std::string& cause = {});

  // Between its steps it asks whether to go on. If not, it closes the file.
  using Writer = std::function<void(const char* path, const std::function<bool()>& goes_on)>;

  // Kills it after each step, and at seeded sizes of its file. What is then intact must be byte for
  // byte a file that it has closed.
  void expect_no_killed_writer_to_pass(const Writer& writer);

  // Zeroes seeded blocks and tails of these files. What is then intact must keep its outline.
  void expect_no_zeroed_object_to_pass(const std::vector<fs::path>& files, std::size_t trials,
                                       const std::function<std::string(const fs::path&)>& outline);
};

}  // namespace scifuzz::test
