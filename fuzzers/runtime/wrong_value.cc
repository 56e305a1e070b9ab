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

bool wants_none() {
  static const bool ignores_all = std::getenv(pruning_variable) != nullptr;
  return ignores_all || status().lacked_memory;
}

bool was_reported(std::size_t hash) {
  if (reported == nullptr) return false;
  const std::size_t* slot = slot_for(hash);
  return slot != reported->data() + reported->size() && *slot != 0;
}

void note_as_reported(std::size_t hash) {
  if (reported == nullptr) return;
  if (std::size_t* slot = slot_for(hash); slot != reported->data() + reported->size()) *slot = hash;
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
  if (wants_none()) return false;
  if (reported != nullptr) return !was_reported(hash_of(as_bytes(signature)));
  const WrongValuePolicy& policy = wrong_value_policy();
  return policy.sought.empty() ? !policy.ignored.contains(signature) : signature == policy.sought;
}

void report_wrong_value(const std::string& signature, const std::string& detail) {
  if (!wants_none()) note_as_reported(hash_of(as_bytes(signature)));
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

void report_wrong_value_at(const SavedStack& stack, const std::string& signature,
                           const std::string& detail, Witness witness) {
  const std::size_t hash =
      hash_of(as_bytes(signature)) * 31 +
      hash_of({reinterpret_cast<const std::uint8_t*>(stack.data()), stack.size() * sizeof(void*)});
  if (wants_none() || was_reported(hash)) return;
  note_as_reported(hash);
  print_stack(failed_call_marker, stack);
  report_wrong_value(signature, detail, std::move(witness));
}

}  // namespace scifuzz
