#pragma once

#include <string>

#include "verdict/verdict.h"

namespace scifuzz::repro {

// What a fault does, in the order in which a maintainer should fix them. It is no judgement of what
// an attacker could do.
enum class Harm { loss, write, read, null_pointer, other_crash, hang, memory, leak };

// A wrong value counts as `read`, unless data was lost in silence.
Harm harm_of(const Result& result);

// Such as "stack buffer overflow, write".
std::string describe_harm(const Result& result);

// The innermost frame of the library that is not a helper's. Null where there is none.
const Frame* faulting_frame(const Stack& stack);

}  // namespace scifuzz::repro
