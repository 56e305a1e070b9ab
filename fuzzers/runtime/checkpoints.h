#pragma once

#include "base/bytes.h"

namespace scifuzz {

// Lets libFuzzer outlive a crash. Now and then the process forks, and the parent waits as a
// checkpoint; when the child dies, the parent forks again. A crash thus costs a fork, where a
// restart would cost running the whole corpus. libFuzzer's -reload brings back what was found since
// the checkpoint.
//
// Call it before each input. It returns false for an input that is known to kill the process.
bool checkpoint_before(Bytes input);

}  // namespace scifuzz
