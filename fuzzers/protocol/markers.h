// The words by which repro finds its way in what a child prints.
#pragma once

#include <string_view>

namespace scifuzz {

// What a replaying child prints before a stack of its own.
inline constexpr const char* sample_marker = "scifuzz: stack sample";
inline constexpr const char* refusal_marker = "scifuzz: refused an allocation";

// Before the signature of a wrong value.
inline constexpr const char* wrong_value_marker = "scifuzz: wrong value: ";

// Before the name under which a campaign's fuzzer has saved an input that killed its runner.
inline constexpr const char* saved_marker = "scifuzz: saved as ";

// On standard output, after each input of a replayer that stays.
inline constexpr const char* done_marker = "scifuzz: done\n";

// On standard error, before what a tool has to say besides its output.
inline constexpr std::string_view remark_marker = "scifuzz: remark: ";

// In a transcript, voids all that came before.
inline constexpr std::string_view restart_heading = "// Start again.";

// In a transcript, starts a step that stands by itself. Only the last such step is part of the
// program.
inline constexpr std::string_view read_heading = "// Read it back.";

// The first fields of the lines that `check` prints.
namespace check_line {
inline constexpr std::string_view wrong = "wrong";        // signature, object, detail
inline constexpr std::string_view skipped = "skipped";    // object, reason
inline constexpr std::string_view damaged = "damaged";    // reason
inline constexpr std::string_view compared = "compared";  // reads, elements, arrays
}  // namespace check_line

}  // namespace scifuzz
