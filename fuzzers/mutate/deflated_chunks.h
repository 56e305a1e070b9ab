#pragma once

#include "mutate/mutator.h"

namespace scifuzz {

// Inflates one of the file's deflated chunks, mutates its content and length, and deflates it
// again. One that has grown moves to the end of the file. Returns false when there is none.
bool mutate_deflated_chunk(const FormatMap& map, Buffer& file, Random& random,
                           const PlainMutation& plain);

}  // namespace scifuzz
