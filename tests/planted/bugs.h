#pragma once

#include <string_view>

namespace planted {

// Returns false for an empty input.
bool read(std::string_view input);

}  // namespace planted
