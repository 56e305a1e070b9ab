#pragma once

#include <span>

#include "findings/finding_store.h"
#include "replay/fault.h"

namespace scifuzz::repro {

inline constexpr Seconds explaining_time{20};

// A finding's `original`, with what it showed.
Fault stored_fault(const Finding& finding, const fs::path& folder);

// Looks for the cause of a stored finding, and stores what it learns. Returns the finding as it is
// then, or nothing where the user has removed it.
std::optional<Finding> explain_finding(FindingStore& store, const Finding& finding,
                                       std::span<Executor> executors, Seconds time);

// Whether it has been explained, minimized, reported, and replayed on each of `others`.
bool is_finished(const Finding& finding, std::span<const Build* const> others);

// Does what is left of that. Each step is stored as it ends.
void finish_finding(FindingStore& store, const Finding& finding, Executor& own,
                    std::span<Executor* const> others, Seconds time);

}  // namespace scifuzz::repro
