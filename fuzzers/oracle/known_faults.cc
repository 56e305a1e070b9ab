#include "oracle/known_faults.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "protocol/known_faults.h"
#include "runtime/declaration.h"

namespace scifuzz::values {
namespace {

struct Run {
  Versions versions;
  bool avoids = false;
  bool has_avoided = false;
  std::set<const KnownFault*> provoked = {};
};

Run& run() {
  static Run current;
  return current;
}

const std::vector<KnownFault>& faults() {
  static const std::vector<KnownFault> listed = parse_known_faults(declared::known_faults);
  return listed;
}

}  // namespace

void begin_run(Versions versions, bool avoids_known_faults) {
  run() = {std::move(versions), avoids_known_faults};
}

bool avoids(Cause fault) {
  if (fault == nullptr) return false;
  const auto known = std::find_if(faults().begin(), faults().end(),
                                  [&](const KnownFault& one) { return one.name == fault; });
  if (known == faults().end())
    throw std::logic_error("known_faults.txt lacks " + std::string(fault));
  const bool is_avoided = run().avoids && known->affects(run().versions[known->versions_of]);
  run().has_avoided |= is_avoided;
  if (!is_avoided) run().provoked.insert(&*known);
  return is_avoided;
}

bool has_avoided_any() { return run().has_avoided; }

std::string attributed(const std::string& signature) {
  bool is_listed = false;
  for (const KnownFault& fault : faults()) {
    if (!fault.has_signature(signature)) continue;
    if (run().provoked.contains(&fault)) return signature;
    is_listed = true;
  }
  return is_listed ? signature + ", and not for the known cause" : signature;
}

bool is_withdrawn(const std::string& signature) {
  return std::any_of(faults().begin(), faults().end(), [&](const KnownFault& fault) {
    return fault.is_withdrawn && fault.has_signature(signature);
  });
}

}  // namespace scifuzz::values
