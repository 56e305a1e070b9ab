// The linker's --wrap sends here what the libraries tell libFuzzer of their comparisons. Its own
// hooks also keep a profile that no campaign uses, and would take a tenth of a runner's time.
#include <algorithm>

#include "runner/feedback.h"

namespace scifuzz {
namespace {

template <typename Value>
void note(Feedback::Pairs<Value>& pairs, Value one, Value other) {
  pairs[(one ^ other) % pairs.size()] = {one, other};
}

// HDF5 compares the names of its properties all the time, so only a sample is copied.
bool takes_words(int result) {
  static unsigned unequal = 0;
  return result != 0 && ++unequal % 7 == 0;
}

// The sanitizer's memcpy would check what its caller is about to.
__attribute__((no_builtin("memcpy"))) void note_words(const char* one, const char* other,
                                                      std::size_t size, bool is_text) {
  static std::size_t slot = 0;
  slot = (slot + 1) % noted_feedback->words.size();
  auto& [first, second] = noted_feedback->words[slot];
  std::uint8_t length = 0;
  for (; length < std::min(size, first.size()); ++length) {
    if (is_text && (one[length] == '\0' || other[length] == '\0')) break;
    first[length] = one[length];
    second[length] = other[length];
  }
  noted_feedback->word_sizes[slot] = length;
}

}  // namespace
}  // namespace scifuzz

using scifuzz::noted_feedback;

// The hook's name, its parameters and arguments, and what a runner does instead.
#define WRAP(name, parameters, arguments, instead)                             \
  extern "C" void __real___sanitizer_##name parameters;                        \
  extern "C" void __wrap___sanitizer_##name parameters {                       \
    if (noted_feedback == nullptr) return __real___sanitizer_##name arguments; \
    instead;                                                                   \
  }
#define WRAP_NUMBERS(bytes, Value, instead)                       \
  WRAP(cov_trace_cmp##bytes, (Value a, Value b), (a, b), instead) \
  WRAP(cov_trace_const_cmp##bytes, (Value a, Value b), (a, b), instead)

WRAP_NUMBERS(1, std::uint8_t, )
WRAP_NUMBERS(2, std::uint16_t, )
WRAP_NUMBERS(4, std::uint32_t, scifuzz::note(noted_feedback->narrow_numbers, a, b))
WRAP_NUMBERS(8, std::uint64_t, scifuzz::note(noted_feedback->wide_numbers, a, b))
WRAP(cov_trace_pc_indir, (std::uintptr_t callee), (callee), )
WRAP(weak_hook_memcmp, (void* caller, const char* a, const char* b, std::size_t size, int result),
     (caller, a, b, size, result),
     if (scifuzz::takes_words(result)) scifuzz::note_words(a, b, size, false))
WRAP(weak_hook_strncmp, (void* caller, const char* a, const char* b, std::size_t size, int result),
     (caller, a, b, size, result),
     if (scifuzz::takes_words(result)) scifuzz::note_words(a, b, size, true))
WRAP(weak_hook_strcmp, (void* caller, const char* a, const char* b, int result),
     (caller, a, b, result),
     if (scifuzz::takes_words(result)) scifuzz::note_words(a, b, SIZE_MAX, true))
