// How a recipe gets past the faults in its library's known_faults.txt.
#pragma once

#include <map>
#include <string>

namespace scifuzz::values {

// By the name that "versions of" gives; that of the library itself is empty.
using Versions = std::map<std::string, std::string>;

void begin_run(Versions versions, bool avoids_known_faults);

// The name of a fault whose narrow condition holds, or null.
using Cause = const char*;

// True: leave the step out or change it, or pass over the read.
// False: go ahead, since the fault is wanted or has been mended.
bool avoids(Cause fault);

bool has_avoided_any();

// The signature to report. That of a known fault is kept only if its condition has held in this
// run, so that another bug cannot pass for it.
std::string attributed(const std::string& signature);

// Whether it was reported once, and is no fault after all.
bool is_withdrawn(const std::string& signature);

}  // namespace scifuzz::values
