#pragma once

#include "base/bytes.h"

namespace scifuzz {

// `repro fuzz` sets it to the engine's name. Elsewhere a fuzzer stops at its first crash.
inline constexpr const char* campaign_variable = "SCIFUZZ_CAMPAIGN";

// Lets libFuzzer outlive a crash. Now and then the process forks, and the parent waits as a
// checkpoint; when the child dies, the parent forks again. A crash thus costs a fork, where a
// restart would cost running the whole corpus. libFuzzer's -reload brings back what was found since
// the checkpoint.
//
// Call it before each input. It returns false for an input that is known to kill the process.
bool checkpoint_before(Bytes input);

}  // namespace scifuzz
