#pragma once

#include <string>

#include "base/descriptor.h"
#include "runtime/file_guard.h"

namespace scifuzz::hdf4 {

std::string library_version();

// Keeps one input from seeing what the last has left in the library, which cannot be restarted.
class FreshLibrary {
 public:
  FreshLibrary();
  FreshLibrary(const FreshLibrary&) = delete;
  FreshLibrary& operator=(const FreshLibrary&) = delete;
  ~FreshLibrary();
};

// One input, as the only file that the library may open. Afterwards the library cannot take
// another file for it.
class Session {
 public:
  explicit Session(Bytes input);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  FreshLibrary library_;
  Descriptor copy_;
  std::string path_;
  FileGuard guard_;
};

}  // namespace scifuzz::hdf4
