#pragma once

#include <string>
#include <string_view>

#include "io/files.h"

namespace scifuzz::repro {

// A C file with each `#include "path"` replaced by that file of `root`, the first time.
std::string with_its_includes(const fs::path& file, const fs::path& root);

// A C program that makes the calls of a round trip's transcript (see oracle/transcript.h): those
// that write the file, and the last read. They take the place of "// calls" in `frame`, the
// library's round_trip.c.
std::string program_from_transcript(std::string_view frame, std::string_view transcript);

}  // namespace scifuzz::repro
