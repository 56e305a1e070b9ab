#pragma once

#include <string>

namespace scifuzz::hdf5 {

// Brackets one input. It sets the library up, and afterwards makes sure that nothing carries over.
// Declare it before any handle.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();
};

// Within a session, as the end of a process would.
void close_what_is_open();

// Of the library that runs, such as "1.14.5".
std::string library_version();

// Sets the library up in a program that reads the user's own files.
void initialize_for_archives();

}  // namespace scifuzz::hdf5
