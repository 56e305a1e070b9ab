// What AddressSanitizer must still see where the memory or the code is not the usual one.
#include <zlib.h>

#include <cstdlib>

#include "base/random.h"
#include "program.h"
#include "runner/quick_heap.h"
#include "runtime/allocation_limit.h"

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>

namespace scifuzz::test {
namespace {

// As a library in a campaign gets it.
volatile char* quick_block(std::size_t size) {
  quick_heap::start();
  const LimitedAllocations within_an_input;
  void* block = std::malloc(size);
  if (!quick_heap::owns(block)) std::exit(0);
  return static_cast<char*>(block);
}

void release(volatile char* block) { std::free(const_cast<char*>(block)); }

TEST(QuickHeap, ShowsEachKindOfMemoryError) {
  if (quick_heap::start(); !quick_heap::owns([] {
        const LimitedAllocations within_an_input;
        return std::malloc(1);
      }())) {
    GTEST_SKIP() << "installed libraries use the sanitizer's heap";
  }
  EXPECT_DEATH(quick_block(13)[13] = 1, "heap-buffer-overflow");
  EXPECT_DEATH(quick_block(13)[-1] = 1, "heap-buffer-overflow");
  volatile char* block = quick_block(100);
  release(block);
  EXPECT_DEATH(block[99] = 1, "heap-use-after-free");
  EXPECT_DEATH(release(block), "AddressSanitizer: attempting");
}

TEST(QuickHeap, ABlockIsUsableToItsLastByteAndNoFurther) {
  quick_heap::start();
  Random random{1};
  for (int round = 0; round < 3000; ++round) {
    const std::size_t size = 1 + random.below(std::uint64_t{2} << random.below(20));
    auto* block = static_cast<char*>(quick_heap::allocate(size));
    ASSERT_EQ(__asan_region_is_poisoned(block, size + 1), block + size);
    ASSERT_TRUE(__asan_address_is_poisoned(block - 1));
    quick_heap::release(block);
    ASSERT_TRUE(__asan_address_is_poisoned(block + size - 1));
    if (random.below(8) == 0) quick_heap::reuse_released();
  }
}

TEST(Zlib, AnOverflowWithinItShows) {
  if (Json::parse(content_of(bin() / "manifest.json"))["libs"].get<std::string>().starts_with('/'))
    GTEST_SKIP() << "installed libraries bring their own";
  const Buffer few(5);
  EXPECT_DEATH(adler32(1, few.data(), 15), "heap-buffer-overflow");
}

}  // namespace
}  // namespace scifuzz::test
#endif
