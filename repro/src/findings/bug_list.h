#pragma once

#include <optional>

#include "findings/bugs.h"
#include "findings/layout.h"

namespace scifuzz::repro {

inline const Arguments bug_states{"new", "reported", "duplicate", "fixed", "published", "ignored"};

struct Marking {
  std::string bug;
  std::string state;
  std::optional<std::string> ref;  // without one, the bug keeps its own
};

// One ranked list of these campaigns' bugs, with their ids and states. Each campaign's bugs.json
// gets those of its own bugs. Only a marking needs the right to write there.
std::vector<Bug> list_bugs(const std::vector<Layout>& layouts,
                           const std::optional<Marking>& marking = {});

// rank_bugs(), with the states that this campaign has stored. It writes nothing.
std::vector<Bug> bugs_with_states(const Layout& layout, const std::vector<Finding>& findings);

}  // namespace scifuzz::repro
