#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

// A C program that makes the calls of a round trip's transcript (see oracle/transcript.h): those
// that write the file, and the last read.
std::string program_from_transcript(const std::string& library, std::string_view transcript);

}  // namespace scifuzz::repro
