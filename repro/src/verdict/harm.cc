#include "verdict/harm.h"

#include <algorithm>

#include "io/text.h"
#include "protocol/events.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

std::string kind_of(const Result& result) {
  return result.signature.substr(0, result.signature.find(' '));
}

// A size that is negative, or blocks that overlap, make a copy write out of bounds.
bool corrupts_by_its_kind(const std::string& kind) {
  return contains(kind, "free") || contains(kind, "use-after") || contains(kind, "-param") ||
         contains(kind, "alloc-dealloc");
}

// In the sanitizer's words, or in valgrind's.
bool reports_a(const Result& result, const std::string& access) {
  return contains(result.report, access + " of size") ||
         contains(result.report, access + " memory access") ||
         contains(result.report, access == "WRITE" ? "Invalid write of" : "Invalid read of");
}

Harm harm_of_crash(const Result& result) {
  if (contains(kind_of(result), "uninitialized")) return Harm::read;
  if (corrupts_by_its_kind(kind_of(result))) return Harm::write;
  if (contains(result.report, "address points to the zero page")) return Harm::null_pointer;
  if (reports_a(result, "WRITE")) return Harm::write;
  return reports_a(result, "READ") ? Harm::read : Harm::other_crash;
}

}  // namespace

Harm harm_of(const Result& result) {
  switch (result.verdict) {
    case Verdict::crash: return harm_of_crash(result);
    case Verdict::wrong_value:
      return result.signature.starts_with(silent_loss) ? Harm::loss : Harm::read;
    case Verdict::timeout: return Harm::hang;
    case Verdict::out_of_memory: return Harm::memory;
    case Verdict::leak: return Harm::leak;
    default: return contains(kind_of(result), "null") ? Harm::null_pointer : Harm::other_crash;
  }
}

std::string describe_harm(const Result& result) {
  const Harm harm = harm_of(result);
  if (harm == Harm::loss) return std::string(silent_loss);
  if (result.verdict == Verdict::wrong_value) return "wrong value";
  if (harm == Harm::null_pointer) return "null pointer";
  if (harm == Harm::hang) return "hang";
  const std::string kind = kind_of(result);
  if (kind == "uncaught") return "uncaught exception";
  if (kind == "FPE") return "division by zero";
  if (kind == "stack-overflow") return "endless recursion";
  if (kind == "negative-size-param") return "copy of a negative size";
  if (result.signature == "a crash without a report") return "crash without a report";
  const bool is_wild = kind == "SEGV" || kind == "BUS" || kind == "unknown-crash";
  std::string words = is_wild ? "wild pointer" : replace_all(kind, "-", " ");
  if (result.verdict != Verdict::crash) return words;
  return words + (reports_a(result, "WRITE")  ? ", write"
                  : reports_a(result, "READ") ? ", read"
                                              : "");
}

const Frame* faulting_frame(const Stack& stack) {
  const auto found = std::find_if(stack.begin(), stack.end(), [](const Frame& frame) {
    return frame.in_library && !is_helper(frame.function);
  });
  return found == stack.end() ? nullptr : &*found;
}

}  // namespace scifuzz::repro
