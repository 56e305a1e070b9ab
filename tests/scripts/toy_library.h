#pragma once

#include <string>

#include "program.h"

namespace scifuzz::test {

// A copy of tests/planted/toy, with its source in git, and a repro that was built with it.
class ToyLibrary : public InFolder {
 protected:
  ToyLibrary();
  ~ToyLibrary() override;
  void SetUp() override;

  static std::vector<fs::path> flavours_naming(const std::string& path);

  // Its name is too long.
  static fs::path failing_file();

  // Makes toy/source the first release with this one replacement.
  void patch(const std::string& old_text, const std::string& new_text);
  // Has toy_open() refuse a file where this holds.
  void refuse_if(const std::string& condition);
  // Returns the commit's hash.
  std::string commit(const std::string& subject);

  Words toy_command(Words arguments);
  Ended toy(const Words& arguments) { return run(toy_command(arguments)); }

  // Runs `repro fuzz toy` until it has stored a finding with this text, and returns its folder.
  fs::path fuzz_until(const std::string& text, const fs::path& out, const Words& flags = {});

 private:
  std::string program_;
};

}  // namespace scifuzz::test
