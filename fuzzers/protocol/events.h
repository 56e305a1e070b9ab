// All that a child tells `repro` as it works: lines of "scifuzz: NAME: FIELD<tab>FIELD" on standard
// error, in order with the sanitizer's own. What must outlive a crash is in status.h.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace scifuzz {

struct Event {
  enum Kind {
    wrong_value,  // its signature; from `check` also the object and a detail
    remark,       // what a tool has to say besides its output
    done,         // a child that stays has answered a request
    saved,        // the name under which a fuzzer has saved an input that killed its runner
    damage,       // a kind, an object, a cause, and perhaps a command with {} for the file
    structure,    // likewise, for damage that is told after the other
    lack,         // likewise, for what could not be looked at
    compared,     // reads, elements and arrays
    readable,     // an array that was read whole
    format,       // which says more than the one in the request
    library,      // that is at work from now on, also on this process's later files
    progress,     // bytes of data so far, and checksummed ones
    links,        // the result depends on other files
    spent,        // this process should get no further file
    note,         // what a row should say although nothing is wrong
    touched,      // "load" or "copy" of the watched bytes, and its stack as offsets in the program
    totals,       // the last `progress` of a file, which goes out with the next event
  };

  Kind kind;
  std::array<std::string, 4> fields = {};
};

// These are followed by a stack, and so are left in the log.
inline constexpr const char* sample_marker = "scifuzz: stack sample";
inline constexpr const char* refusal_marker = "scifuzz: refused an allocation";
inline constexpr const char* frames_marker = "scifuzz: a WRITE of size beyond a stack buffer, at";
inline constexpr const char* failed_call_marker = "scifuzz: the call that was made to fail";
inline constexpr const char* unwritten_marker =
    "scifuzz: a read returned bytes that were never written, from the block allocated here";

// Starts the signature of a wrong value that ranks before all else.
inline constexpr std::string_view silent_loss = "silent loss";

// Each field is made printable.
void emit_event(Event::Kind kind, std::initializer_list<std::string_view> fields = {});
std::optional<Event> parse_event(std::string_view line);

}  // namespace scifuzz
