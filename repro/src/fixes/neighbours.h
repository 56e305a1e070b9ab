#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/cause.h"
#include "io/files.h"

namespace scifuzz::repro {

// A file that is damaged much as a failing one is.
struct Neighbouring {
  Buffer file;
  // The guilty field, or its like elsewhere, breaks the same rule. A patch must refuse this too.
  bool has_the_same_cause = false;
};

// Calls `visit` with such files, the closest first, until it returns false: other values of the
// guilty fields, other fields of their structure, and the same fields in the valid files.
void for_each_neighbour(const Explanation& explanation, Mapper mapper,
                        const std::vector<fs::path>& valid_files,
                        const std::function<bool(Neighbouring)>& visit);

}  // namespace scifuzz::repro
