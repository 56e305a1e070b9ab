#pragma once

// A round-trip target is fuzzed with recipes, and its findings are stored as witnesses
// (see protocol/witness.h).

#include <set>
#include <string>

#include "builds/build.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// The recipe within a witness, and any other input as it is.
Buffer recipe_of(Bytes input);

// A witness that is replayed from its recipe, and so shows whether writing has been mended too. Any
// other input as it is.
Buffer with_its_writing(Bytes input);

// What to store of an input that gave this finding. A recipe that crashed has left no file, so its
// witness has only notes.
Buffer input_to_store(const std::string& target, Bytes input, const Result& result);

// Splits what a replay printed into its transcript and its witness.
void take_evidence(std::string_view output, Result& result);

}  // namespace scifuzz::repro
