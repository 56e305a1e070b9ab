#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "io/progress.h"
#include "process/spawn.h"
#include "protocol/status.h"

namespace scifuzz::repro {

// A program that forks one child at a time (see protocol/fork_server.h). It starts on first use,
// and again if a child takes it down.
class Worker {
 public:
  Worker(const fs::path& program, Environment environment)
      : Worker(Arguments{program, serve_flag}, std::move(environment)) {}
  Worker(Arguments command, Environment environment)
      : command_(std::move(command)), environment_(std::move(environment)) {}

  // A worker whose children run their arguments as a command.
  static Worker launcher(Environment environment = {});

  // Zero while it is not running.
  [[nodiscard]] pid_t pid() const { return process_ ? process_->pid() : 0; }

 private:
  friend class Child;

  Arguments command_;
  Environment environment_;
  std::unique_ptr<Helper> process_;
};

// One job of a worker. Destroying it ends the child and all that the child started.
class Child {
 public:
  using Sink = std::function<void(std::string_view)>;

  Child(Worker& worker, const Arguments& arguments, const Descriptor& input, Sink on_output,
        Sink on_errors);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Passes output on for up to `patience`, or until it makes `has_answered` true. Returns the wait
  // status once the child has ended.
  std::optional<int> wait(Seconds patience, const bool& has_answered = false);

  // Returns the wait status.
  int kill();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] Status& status() const { return *status_; }

 private:
  struct Unmap {
    void operator()(Status* status) const;
  };
  struct Stream {
    Descriptor pipe;
    Sink sink;
    bool forward();
  };

  void abandon_worker();

  Worker& worker_;
  std::unique_ptr<Status, Unmap> status_;
  Stream output_;
  Stream errors_;
  pid_t pid_ = 0;
  std::optional<int> wait_status_;
};

}  // namespace scifuzz::repro
