#include "runtime/memcheck.h"

// The flavour for valgrind installs it before it compiles this.
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>

namespace scifuzz::memcheck {

void warm_up(const std::function<void()>& work) {
  VALGRIND_DISABLE_ERROR_REPORTING;
  work();
  VALGRIND_DO_QUICK_LEAK_CHECK;
  VALGRIND_ENABLE_ERROR_REPORTING;
}

void excuse(const std::function<void()>& call, Bytes result) {
  VALGRIND_DISABLE_ERROR_REPORTING;
  call();
  VALGRIND_ENABLE_ERROR_REPORTING;
  VALGRIND_MAKE_MEM_DEFINED(result.data(), result.size());
}

void look_for_leaks() { VALGRIND_DO_ADDED_LEAK_CHECK; }

}  // namespace scifuzz::memcheck
#else
namespace scifuzz::memcheck {

void warm_up(const std::function<void()>& /*work*/) {}
void excuse(const std::function<void()>& call, Bytes /*result*/) { call(); }
void look_for_leaks() {}

}  // namespace scifuzz::memcheck
#endif
