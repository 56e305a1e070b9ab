#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/cause.h"
#include "io/files.h"

namespace scifuzz::repro {

enum class Kinship {
  none,
  same_structure,  // another field of the guilty kind of structure breaks a rule
  same_cause,      // the guilty field, or its like elsewhere, breaks the same rule
};

// A file that is damaged much as a failing one is.
struct Neighbouring {
  Buffer file;
  Kinship kinship = Kinship::none;
};

// Calls `visit` with such files, the closest first, until it returns false: other values of the
// guilty fields, other fields of their structure, and the same fields in the valid files.
void for_each_neighbour(const Explanation& explanation, Mapper mapper,
                        const std::vector<fs::path>& valid_files,
                        const std::function<bool(Neighbouring)>& visit);

}  // namespace scifuzz::repro
