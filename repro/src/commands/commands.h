#pragma once

// One function for each verb. It returns the exit status, or throws when it cannot do its job.

#include <string>
#include <vector>

#include "process/parallel.h"
#include "replay/build.h"
#include "replay/inputs.h"

namespace scifuzz::repro {

struct CommonOptions {
  FlavourOptions flavour;
  Limits limits;
  unsigned jobs = available_cores();

  // How the user would start this program again, for the commands that we suggest.
  std::string self;
};

struct RunOptions {
  InputOptions inputs;
  std::string target;
  bool json = false;
  bool verbose = false;
};
int run_command(const CommonOptions& common, const RunOptions& options);

struct FuzzOptions {
  std::string family;
  double seconds = 120;
  std::string out = "campaign";
  std::vector<std::string> corpus;
};
int fuzz_command(const CommonOptions& common, const FuzzOptions& options);

}  // namespace scifuzz::repro
