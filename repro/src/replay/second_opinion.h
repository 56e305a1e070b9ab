#pragma once

#include "replay/tool.h"

namespace scifuzz::repro {

// How a reader's `output` for a file differs from what the target's library reads, where it is in
// the form of `repro conform` or of `repro view`. Empty for none, or if the library refuses the
// file.
std::string difference_from_library(Tools& tools, const std::string& target, Bytes file,
                                    std::string_view output);

}  // namespace scifuzz::repro
