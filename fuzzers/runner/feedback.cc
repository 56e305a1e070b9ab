#include "runner/feedback.h"

#include <cstring>

// The linker and libFuzzer define these, in a program that has them.
extern "C" {
__attribute__((weak)) extern std::uint8_t __start___sancov_cntrs[];
__attribute__((weak)) extern std::uint8_t __stop___sancov_cntrs[];
__attribute__((weak)) void __sanitizer_cov_trace_cmp4(std::uint32_t, std::uint32_t);
__attribute__((weak)) void __sanitizer_cov_trace_cmp8(std::uint64_t, std::uint64_t);
__attribute__((weak)) void __sanitizer_weak_hook_memcmp(void* caller, const void* one,
                                                        const void* other, std::size_t size,
                                                        int result);
}

namespace scifuzz {
namespace {

constexpr std::size_t group_size = sizeof(std::uint64_t);

std::size_t counter_count() {
  return static_cast<std::size_t>(__stop___sancov_cntrs - __start___sancov_cntrs);
}

}  // namespace

Feedback* noted_feedback = nullptr;

void Feedback::start_noting() {
  noted_feedback = this;
  collect();
}

void Feedback::collect() {
  std::size_t count = 0;
  const auto take = [&](std::size_t place, std::size_t size) {
    std::uint64_t group = 0;
    std::memcpy(&group, __start___sancov_cntrs + place, size);
    if (group == 0 || count == most_groups) return;
    std::memset(__start___sancov_cntrs + place, 0, size);
    places[count] = static_cast<std::uint32_t>(place);
    groups[count++] = group;
  };
  const std::size_t whole = counter_count() / group_size * group_size;
  for (std::size_t place = 0; place < whole; place += group_size) take(place, group_size);
  if (whole < counter_count()) take(whole, counter_count() - whole);
  group_count = count;
}

void Feedback::deliver() const {
  for (std::size_t index = 0; index < group_count; ++index) {
    std::uint8_t* counters = __start___sancov_cntrs + places[index];
    if (places[index] + group_size <= counter_count()) {
      std::memcpy(counters, &groups[index], group_size);
    } else {
      std::memcpy(counters, &groups[index], counter_count() - places[index]);
    }
  }
  for (const auto& [one, other] : narrow_numbers) __sanitizer_cov_trace_cmp4(one, other);
  for (const auto& [one, other] : wide_numbers) __sanitizer_cov_trace_cmp8(one, other);
  for (std::size_t slot = 0; slot < words.size(); ++slot) {
    __sanitizer_weak_hook_memcmp(nullptr, words[slot][0].data(), words[slot][1].data(),
                                 word_sizes[slot], 1);
  }
}

}  // namespace scifuzz
