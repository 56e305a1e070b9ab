// The environment variables that steer a target.
#pragma once

namespace scifuzz {

// Gives the limit, in bytes, to a fuzzer, or to a replayer that is started on files.
inline constexpr const char* allocation_limit_variable = "SCIFUZZ_MAX_ALLOCATION";

// `repro fuzz` sets it to the engine's name. Elsewhere a fuzzer stops at its first crash.
inline constexpr const char* campaign_variable = "SCIFUZZ_CAMPAIGN";

// Names the folder in which a campaign keeps the seeds that have not been swept yet.
inline constexpr const char* unswept_variable = "SCIFUZZ_UNSWEPT";

// Names the folder in which a campaign's libFuzzer saves the inputs that fail.
inline constexpr const char* pending_variable = "SCIFUZZ_PENDING";

// Set for a fuzzer whose library gives no coverage. It keeps its seeds all the same.
inline constexpr const char* blind_variable = "SCIFUZZ_BLIND";

// Does what --no-mute does, in a program that runs without repro.
inline constexpr const char* no_mute_variable = "SCIFUZZ_NO_MUTE";

// Set while a corpus is pruned. Only coverage matters then, so every wrong value is passed over.
inline constexpr const char* pruning_variable = "SCIFUZZ_PRUNING";

// Tells the mutator which format it works on, as AFL++'s plugin or in the user's own harness.
inline constexpr const char* format_variable = "SCIFUZZ_FORMAT";

// Set to 1, it makes a harness that links the mutator go on after a crash.
inline constexpr const char* keep_going_variable = "SCIFUZZ_KEEP_GOING";

}  // namespace scifuzz
