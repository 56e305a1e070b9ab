#pragma once

#include <string>

#include "replay/fault.h"

namespace scifuzz::repro {

// The library that has the bug, among the target's own and those that it builds on. It is the one
// in which the fault happens, unless that was given too small a buffer.
std::string owner_of(const Fault& fault, const Build& build);

// Of a frame.
bool lies_in(std::string_view location, const std::string& library);

}  // namespace scifuzz::repro
