#include "runtime/large_blocks.h"

#include <sanitizer/asan_interface.h>

#include <array>

extern "C" void __real_free(void* memory);

namespace scifuzz::large_blocks {
namespace {

struct Slot {
  void* block = nullptr;
  std::size_t size = 0;
  bool is_idle = false;
};

std::array<Slot, 8> slots;
std::size_t next_to_replace = 0;

Slot* slot_of(void* block) {
  if (!enabled || block == nullptr) return nullptr;
  for (Slot& slot : slots) {
    if (slot.block == block) return &slot;
  }
  return nullptr;
}

// An idle block is freed for real, so that the sanitizer reports whoever still uses it.
void empty(Slot& slot) {
  if (slot.is_idle) __real_free(slot.block);
  slot = {};
}

}  // namespace

bool enabled = false;

void* reuse(std::size_t size) {
  if (size < smallest) return nullptr;
  for (Slot& slot : slots) {
    if (!slot.is_idle || slot.size != size) continue;
    slot.is_idle = false;
    ASAN_UNPOISON_MEMORY_REGION(slot.block, size);
    return slot.block;
  }
  return nullptr;
}

void* track(void* block, std::size_t size) {
  if (enabled && size >= smallest && block != nullptr) {
    Slot& slot = slots[next_to_replace++ % slots.size()];
    empty(slot);
    slot = {block, size};
  }
  return block;
}

bool keep(void* block) {
  Slot* slot = slot_of(block);
  if (slot == nullptr) return false;
  if (slot->is_idle) {
    empty(*slot);
    return false;
  }
  ASAN_POISON_MEMORY_REGION(block, slot->size);
  return slot->is_idle = true;
}

void forget(void* block) {
  if (Slot* slot = slot_of(block)) empty(*slot);
}

}  // namespace scifuzz::large_blocks
