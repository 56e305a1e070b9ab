#pragma once

#include <sys/mman.h>

#include <type_traits>

#include "base/descriptor.h"

namespace scifuzz {

// A zeroed object that this process and its later forks all see. It lives as long as they do.
template <typename Plain>
Plain& shared_with_forks() {
  static_assert(std::is_trivial_v<Plain>);
  void* memory =
      mmap(nullptr, sizeof(Plain), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_errno("cannot map memory to share with forks");
  return *static_cast<Plain*>(memory);
}

}  // namespace scifuzz
