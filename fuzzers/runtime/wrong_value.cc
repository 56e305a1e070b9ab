#include "runtime/wrong_value.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "base/descriptor.h"
#include "base/shared_memory.h"
#include "base/temporary_folder.h"
#include "base/text.h"
#include "protocol/events.h"
#include "protocol/status.h"
#include "protocol/variables.h"
#include "runtime/target.h"

namespace scifuzz {
namespace {

// Hashes, in memory that outlives the fork that reports one.
using Reported = std::array<std::size_t, 512>;
Reported* reported = nullptr;

// Its own slot, or the first free one, or the end.
std::size_t* slot_for(std::size_t hash) {
  return std::find_if(reported->data(), reported->data() + reported->size(),
                      [&](std::size_t slot) { return slot == hash || slot == 0; });
}

}  // namespace

WrongValuePolicy& wrong_value_policy() {
  static WrongValuePolicy policy{.mutes = std::getenv(no_mute_variable) == nullptr};
  return policy;
}

void report_each_wrong_value_once() {
  reported = &shared_with_forks<Reported>();
  wrong_value_policy().mutes = false;
}

bool is_wanted(const std::string& signature) {
  static const bool ignores_all = std::getenv(pruning_variable) != nullptr;
  if (ignores_all || status().lacked_memory) return false;
  if (reported != nullptr) {
    const std::size_t* slot = slot_for(std::hash<std::string>{}(signature));
    return slot == reported->data() + reported->size() || *slot == 0;
  }
  const WrongValuePolicy& policy = wrong_value_policy();
  return policy.sought.empty() ? !policy.ignored.contains(signature) : signature == policy.sought;
}

void report_wrong_value(const std::string& signature, const std::string& detail) {
  if (reported != nullptr && is_wanted(signature)) {
    const std::size_t hash = std::hash<std::string>{}(signature);
    if (std::size_t* slot = slot_for(hash); slot != reported->data() + reported->size()) {
      *slot = hash;
    }
  }
  emit_event(Event::wrong_value, {signature});
  std::fprintf(stderr, "%s\n", detail.c_str());
  // ClusterFuzz names a crash by such a line, and else by the frames, which are the same for all.
  // It keeps 80 characters, so a hash comes first.
  if (runs_on_a_service) {
    std::fprintf(stderr, "ASSERTION FAILED: wrong_value_%.8s: %s\n",
                 fingerprint(as_bytes(signature)).c_str(), signature.c_str());
  }
  std::abort();
}

void report_wrong_value(const std::string& signature, const std::string& detail, Witness witness) {
  require_room_in_temporary_folder();
  if (wrong_value_policy().prints_evidence) {
    witness.notes["signature"] = signature;
    write_all(STDOUT_FILENO, Buffer{0}, "the witness");
    write_all(STDOUT_FILENO, serialize(witness), "the witness");
  }
  report_wrong_value(signature, detail);
}

}  // namespace scifuzz
