#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>

#include "io/files.h"
#include "protocol/fork_server.h"

namespace scifuzz::repro {

// Variables to set on top of our own.
using Environment = std::map<std::string, std::string>;

// A helper of our own choosing, such as a worker or the symbolizer, that talks over a socket. It
// has its own session, so that Ctrl-C reaches repro alone, and it exits when the socket closes.
class Helper {
 public:
  // The socket is the helper's standard input and output.
  Helper(const Arguments& command, const Environment& environment, int socket_type);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  [[nodiscard]] int socket() const { return socket_.get(); }
  [[nodiscard]] pid_t pid() const { return pid_; }

 private:
  Descriptor socket_;
  pid_t pid_ = 0;
};

// Runs a trusted command without caps, sharing our terminal. Returns whether it succeeded.
bool run_in_foreground(const Arguments& command, const Environment& environment,
                       int output = STDOUT_FILENO);

// The same, for what it prints on standard output.
struct CommandOutput {
  bool succeeded;
  std::string text;
};
CommandOutput output_of(const Arguments& command, const Environment& environment = {});

// Searches PATH, as a shell would.
std::optional<fs::path> find_program(const std::string& name);

// Where repro itself is, with its launcher and its targets.
fs::path own_folder();

}  // namespace scifuzz::repro
