// What a target's library.cmake says of it. The build defines these in each program.
#pragma once

namespace scifuzz::declared {

// The name of the format of its inputs; empty without one.
extern const char* const format;
// The text of its library's known_faults.txt.
extern const char* const known_faults;

}  // namespace scifuzz::declared
