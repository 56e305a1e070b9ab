#pragma once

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

}  // namespace scifuzz::hdf5
