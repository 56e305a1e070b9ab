#include "explain/decoding.h"

#include <algorithm>

#include "builds/catalogue.h"
#include "io/pattern.h"
#include "io/text.h"
#include "verdict/log.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds patience{4};
constexpr std::size_t most_frames = 24;

Stack stack_of(const Event& event, const Build& build, const std::string& target) {
  const fs::path program = build.program(target, "replay");
  Stack stack;
  for (const std::string& offset : split(trim(event.fields[1]), ' ')) {
    for (const Frame& frame :
         build.symbolizer->resolve(program, std::strtoull(offset.c_str(), nullptr, 10)))
      stack.push_back(frame);
  }
  return stack;
}

// Neither by the target itself, nor for a checksum.
bool is_a_use_by_the_library(const Stack& stack) {
  static const Pattern only_passing{"[cC]hecksum|chksum|crc32|adler32|fletcher"};
  for (const Frame& frame : stack) {
    if (only_passing.find_in(frame.function)) return false;
    if (frame.in_library && !is_helper(frame.function)) return true;
    if (frame.location.starts_with("scifuzz/")) return false;
  }
  return false;
}

Stack from_the_first_decoder(const Stack& stack, const std::string& target) {
  Arguments readers;
  for (const Declaration* library : library_and_its_needs(format_of(target).library))
    readers.push_back(library->number_readers);
  const Pattern reads_numbers{joined(readers, "|")};
  Stack frames;
  for (const Frame& frame : stack) {
    const bool is_for_any_caller =
        is_helper(frame.function) || reads_numbers.matches(frame.function);
    if (frame.in_library && frames.size() < most_frames && !(frames.empty() && is_for_any_caller))
      frames.push_back(frame);
  }
  return frames;
}

}  // namespace

Stack where_decoded(const Fault& fault, Executor& executor, Bytes file, Range field) {
  const Build& build = executor.build();
  if (executor.has_reader() || build.is_a_harness() || !build.is_instrumented() || field.size == 0)
    return {};
  struct Found {};
  Stack last;
  Execution watched = fault.execution(file);
  watched.request = {.check_leaks = false,
                     .allocation_limit = fault.result.allocation_limit,
                     .step = fault.result.step,
                     .watched = field};
  watched.give_up_after = patience;
  watched.wants_report = false;
  watched.on_event = [&](const Event& event) {
    if (event.kind != Event::touched) return;
    const Stack stack = stack_of(event, build, fault.target);
    if (!is_a_use_by_the_library(stack)) return;
    last = from_the_first_decoder(stack, fault.target);
    if (event.fields[0] == "load") throw Found{};
  };
  try {
    executor.run(watched);
  } catch (const Found&) {  // NOLINT(bugprone-empty-catch): it only ends the run.
  }
  return last;
}

}  // namespace scifuzz::repro
