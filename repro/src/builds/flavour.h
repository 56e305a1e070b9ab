#pragma once

#include <stdexcept>

#include "builds/build.h"

namespace scifuzz::repro {

// The make variables that choose another flavour than the one beside repro.
struct FlavourOptions {
  Environment variables;
  std::string bin;  // or a folder of programs that are built already
};

// The name in capitals, and _SRC.
std::string source_variable(std::string library);

struct BuildFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Builds `goals` first, where the options name another flavour.
Build choose_build(const FlavourOptions& options, const Arguments& goals);

}  // namespace scifuzz::repro
