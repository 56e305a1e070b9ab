#pragma once

#include <optional>
#include <vector>

#include "explain/cause.h"
#include "explain/trials.h"

namespace scifuzz::repro {

// Above zero where more of their bytes agree than differ.
std::int64_t likeness_of(Bytes valid_file, Bytes input);

// The valid file that the input most likely descends from: a mutation moves next to nothing, so it
// is the one with the most bytes in the same places. Empty where none is much like it.
Buffer nearest_of(const std::vector<fs::path>& valid_files, Bytes input);

// The same for a file from elsewhere, which is a copy of one only if next to all of it agrees.
Buffer twin_among(const std::vector<fs::path>& valid_files, Bytes input);

// What is left of an input's differences from its ancestor once all that the fault does not need
// have been undone.
struct Descent {
  Buffer failing;
  Buffer mended;
  Cause fields;  // in the order of the file
};

std::optional<Descent> undo_differences(Trials& trials, Bytes ancestor);

// The input itself with those fields as in the ancestor, and all its other differences.
Buffer undo_only(const Descent& descent, Mapper mapper, Buffer input);

// The cause, if they are few enough or lie in one structure.
std::optional<Cause> cause_of(const Descent& descent, Mapper mapper);

}  // namespace scifuzz::repro
