#include "verdict/signature.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "io/pattern.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t named_frames = 3;
constexpr std::size_t named_cycle_members = 5;

// More often than a function appears on its way into or out of a cycle.
constexpr int cycle_repeats = 5;

constexpr std::string_view outside = " outside the library";

std::vector<Pattern> helpers;

// A lambda has no name to tell it by.
bool is_in_a_target(const Frame& frame) {
  static const Pattern plumbing{"^scifuzz/fuzzers/(base|protocol|runtime)/"};
  return frame.location.starts_with("scifuzz/") && !plumbing.find_in(frame.location) &&
         frame.function != "operator";
}

std::vector<std::string> library_functions(const Stack& stack) {
  std::vector<std::string> functions;
  for (const Frame& frame : stack) {
    if (!frame.in_library) continue;
    // What a helper calls in private is a helper too, and has no name to show it.
    const bool follows_unnamed = !functions.empty() && functions.back().starts_with(unnamed_prefix);
    if (follows_unnamed && is_helper(frame.function)) functions.pop_back();
    functions.push_back(frame.function);
  }
  return functions;
}

// Version 1 had one signature for all that happens outside the library, cut the name of a template
// at its first space, and lost the stack of a report that begins as a warning or is cut short.
std::string former_signature(const Result& result) {
  const std::string& signature = result.signature;
  const std::string kind = signature.substr(0, signature.find(' '));
  if (result.verdict == Verdict::wrong_value) return signature;
  if (contains(result.report, "nested bug in the same thread") &&
      !contains(result.report, "SUMMARY: "))
    return "exit-1";
  if (contains(result.report, "WARNING: MemorySanitizer: ") ||
      contains(result.report, "WARNING: ThreadSanitizer: "))
    return signature.substr(0, kind.size());
  if (contains(signature, outside)) return kind + std::string(outside);
  if (functions_of(signature).empty() || result.stack.empty()) return signature;
  Stack stack = result.stack;
  for (Frame& frame : stack) {
    const std::string name = replace_all(frame.demangled, "(anonymous namespace)::", "");
    if (!name.empty()) frame.function = name.substr(0, name.find_first_of("(. "));
  }
  return kind == "stack-overflow" ? recursion_signature(stack) : fault_signature(kind, stack);
}

}  // namespace

void declare_helpers(const std::string& pattern) { helpers.emplace_back(pattern); }

bool is_helper(const std::string& function) {
  return std::any_of(helpers.begin(), helpers.end(),
                     [&](const Pattern& pattern) { return pattern.matches(function); });
}

std::string fault_signature(std::string_view kind, const Stack& stack, std::string_view last_call) {
  std::vector<std::string> named;
  bool telling = false;
  for (const std::string& function : library_functions(stack)) {
    if (named.size() >= named_frames && telling) break;
    if (!named.empty() && named.back() == function) continue;
    named.push_back(function);
    telling = telling || !is_helper(function);
  }
  if (!named.empty()) return fmt::format("{} in {}", kind, fmt::join(named, " < "));
  // The harness used what the library gave it, or is itself at fault.
  const auto ours = std::find_if(stack.begin(), stack.end(), is_in_a_target);
  if (ours == stack.end()) return std::string(kind);
  // Only a function that was not inlined has its scope in its name.
  return fmt::format("{}{}, at {}{}{}", kind, outside,
                     ours->function.substr(ours->function.rfind(':') + 1),
                     last_call.empty() ? "" : " after ", last_call);
}

Stack frames_of_the_inner_call(Stack stack) {
  const auto first = std::ranges::find_if(stack, &Frame::in_library);
  stack.erase(std::find_if(first, stack.end(), is_in_a_target), stack.end());
  std::erase_if(stack, [](const Frame& frame) { return !frame.in_library; });
  return stack;
}

Stack frames_of_the_called_library(Stack stack) {
  const auto library_of = [](const Frame& frame) {
    return frame.location.substr(0, frame.location.find('/'));
  };
  stack = frames_of_the_inner_call(std::move(stack));
  if (stack.empty()) return stack;
  const std::string called = library_of(stack.back());
  std::erase_if(stack, [&](const Frame& frame) { return library_of(frame) != called; });
  return stack;
}

std::string dropped_error_signature(std::string_view kind, const Stack& stack) {
  if (stack.empty()) return std::string(kind);
  const std::string signature = fault_signature(kind, stack);
  const std::string& call = stack.back().function;
  return signature.ends_with(' ' + call) ? signature : signature + " < " + call;
}

bool is_former_signature(std::string_view stored, const Result& result) {
  return stored != result.signature && stored == former_signature(result);
}

std::string recursion_signature(const Stack& stack) {
  std::map<std::string, int> appearances;
  for (const std::string& function : library_functions(stack)) ++appearances[function];
  std::vector<std::string> cycle;
  for (const auto& [function, count] : appearances) {
    if (count >= cycle_repeats && cycle.size() < named_cycle_members) cycle.push_back(function);
  }
  if (cycle.empty()) return fault_signature("stack-overflow", stack);
  return fmt::format("stack-overflow in {}", fmt::join(cycle, " + "));
}

Stack shared_frames(const std::vector<Stack>& samples) {
  if (samples.empty()) return {};
  Stack shared = samples.front();
  for (const Stack& sample : samples) {
    const auto differing =
        std::mismatch(shared.rbegin(), shared.rend(), sample.rbegin(), sample.rend(),
                      [](const Frame& a, const Frame& b) { return a.function == b.function; });
    shared.erase(shared.begin(), differing.first.base());
  }
  return shared;
}

std::vector<std::string> functions_of(std::string_view signature) {
  std::vector<std::string> functions;
  const std::size_t start = signature.find(" in ");
  if (start == std::string_view::npos) return functions;
  std::istringstream words{std::string(signature.substr(start + 4))};
  for (std::string word; words >> word;) {
    if (word != "<" && word != "+") functions.push_back(word);
  }
  return functions;
}

std::string group_of(Verdict verdict, std::string_view signature) {
  if (verdict == Verdict::wrong_value) return std::string(signature);
  const std::vector<std::string> functions = functions_of(signature);
  const auto telling = std::find_if_not(functions.begin(), functions.end(), is_helper);
  if (telling == functions.end() || signature.starts_with("stack-overflow")) {
    return std::string(signature);
  }
  return fmt::format("{} in {}", name_of(verdict), *telling);
}

bool tells_bugs_apart(const Result& result) {
  return result.verdict == Verdict::wrong_value || !functions_of(result.signature).empty();
}

bool is_in_group_of(const Result& result, Verdict verdict, std::string_view signature) {
  const std::string group = group_of(verdict, signature);
  return result.verdict == verdict && (group_of(verdict, result.signature) == group ||
                                       group_of(verdict, former_signature(result)) == group);
}

}  // namespace scifuzz::repro
