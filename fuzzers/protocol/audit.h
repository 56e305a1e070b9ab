// How `repro audit` talks to a tool's child, which reads one file after another.
//
// On standard input, each text ends with a zero byte: the install prefix or nothing; the folders in
// which any file may be read, and nothing after the last; then the format and the path of each
// file. On standard output come lines of fields for each, and `end_of_report`.
#pragma once

#include <string_view>

namespace scifuzz::audit_line {

inline constexpr std::string_view end_of_report = "\4\n";

// Each is followed by a kind, an object, a cause, and perhaps a command with {} for the file.
inline constexpr std::string_view damage = "damage";
inline constexpr std::string_view structure = "structure";  // damage that is told after the other
inline constexpr std::string_view lack = "lack";

inline constexpr std::string_view readable = "readable";  // an array that was read whole
inline constexpr std::string_view format = "format";      // which says more than the one given
inline constexpr std::string_view library = "library";    // that is at work from now on
inline constexpr std::string_view progress =
    "progress";                                     // bytes of data so far, and checksummed ones
inline constexpr std::string_view links = "links";  // the result depends on other files
inline constexpr std::string_view spent = "spent";  // this process should get no further file

}  // namespace scifuzz::audit_line
