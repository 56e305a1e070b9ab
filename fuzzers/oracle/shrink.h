#pragma once

#include <cstddef>

namespace scifuzz::values {

// Makes a read that gives a wrong value as simple as it can be. What is left of it names the fault,
// so that one fault has one signature however the recipe happened to read.
//
// `first_wrong(read)` gives the index of its first wrong element, if any, and `simpler(read,
// index)` the reads to try in its place.
template <typename Read, typename FirstWrong, typename Simpler>
Read shrink(Read read, std::size_t index, FirstWrong first_wrong, Simpler simpler) {
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    for (const Read& candidate : simpler(read, index)) {
      const auto wrong = first_wrong(candidate);
      if (!wrong) continue;
      read = candidate;
      index = *wrong;
      shrunk = true;
      break;
    }
  }
  return read;
}

}  // namespace scifuzz::values
