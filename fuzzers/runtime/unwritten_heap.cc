#include "runtime/unwritten_heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "protocol/events.h"
#include "protocol/status.h"
#include "runtime/stack_samples.h"

namespace scifuzz::unwritten_heap {
namespace {

// The first is the sanitizer's own. Neither makes a usable pointer.
constexpr int usual_byte = 0xbe;
constexpr int other_byte = 0x5a;
// No read of a target is larger, and a vast block would be slow to fill.
constexpr std::size_t most_filled = mebibyte;

struct Pass {
  std::uint64_t changed_blocks;  // so many of the first get the other byte
  bool reports_the_last = false;
  std::uint64_t blocks = 0;
  std::uint64_t digest = 0;
};
Pass* current = nullptr;

Pass run(const std::function<void()>& read, Pass pass) {
  current = &pass;
  read();
  current = nullptr;
  return pass;
}

}  // namespace

void look_in(const std::function<void()>& read) {
  const Pass usual = run(read, {0});
  const auto differs_with = [&](std::uint64_t changed) {
    return run(read, {changed}).digest != usual.digest;
  };
  // Values that differ from run to run anyway prove nothing.
  if (usual.blocks == 0 || !differs_with(unlimited) || differs_with(0)) return;
  std::uint64_t too_few = 0;
  std::uint64_t enough = usual.blocks;
  while (enough - too_few > 1) {
    const std::uint64_t middle = too_few + (enough - too_few) / 2;
    (differs_with(middle) ? enough : too_few) = middle;
  }
  run(read, {enough, true});
}

void note_returned(Bytes values) {
  if (current != nullptr) current->digest = current->digest * 31 + hash_of(values);
}

void note_read(Bytes values) { is_looking() ? note_returned(values) : note_values(values); }

bool is_looking() { return current != nullptr; }

void fill(void* fresh, std::size_t size) {
  if (current == nullptr || fresh == nullptr) return;
  const bool is_changed = ++current->blocks <= current->changed_blocks;
  std::memset(fresh, is_changed ? other_byte : usual_byte, std::min(size, most_filled));
  if (!current->reports_the_last || current->blocks != current->changed_blocks) return;
  current = nullptr;
  print_stack(unwritten_marker);
  std::abort();
}

}  // namespace scifuzz::unwritten_heap
