#pragma once

#include <string_view>

namespace planted {

// For an input with "<dangling", a pointer that must not be followed.
const char* name_in(std::string_view input);

// Returns false for an empty input.
bool read(std::string_view input);

}  // namespace planted
