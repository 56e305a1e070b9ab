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

// What the options make of a variable, without building anything.
std::string value_in(const FlavourOptions& options, const std::string& variable);
bool would_be_instrumented(const FlavourOptions& options);

// What to build so that these targets can replay.
Arguments replayers_of(Arguments targets);

// What to build so that their libraries' tools have this verb.
Arguments tools_for(const std::string& verb, const Arguments& targets);

// Builds `goals` first, where the options name another flavour, or one of those programs is
// missing.
Build choose_build(const FlavourOptions& options, const Arguments& goals);

}  // namespace scifuzz::repro
