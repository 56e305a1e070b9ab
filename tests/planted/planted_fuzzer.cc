// A reader with one bug of each kind, to test the tool itself. A word in the input sets each off.
#include "planted/bugs.h"
#include "protocol/status.h"
#include "runtime/target.h"

#include <cstdlib>

namespace {

// These are the harness, which follows what the library gave it.
volatile char letter = 0;
__attribute__((noinline)) void render(const char* name) { letter = name[0]; }
__attribute__((noinline)) void measure(const char* name) { letter = name[1]; }

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  const auto has = [&](const char* word) {
    return as_text(input).find(word) != std::string_view::npos;
  };
  note_call(has("row>") ? "read_row" : "read_name");
  if (std::getenv("PLANTED_ONLY") == nullptr)
    (has("size>") ? measure : render)(planted::name_in(as_text(input)));
  return planted::read(as_text(input)) ? Outcome{} : Outcome::rejected;
}
