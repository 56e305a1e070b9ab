#include "process/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "base/process_tree.h"
#include "io/error.h"

namespace scifuzz::repro {
namespace {

// Returns the end that the child writes to.
Descriptor open_pipe(Descriptor& read_end) {
  Pipe pipe;
  read_end = std::move(pipe.read_end);
  fcntl(read_end.get(), F_SETFL, O_NONBLOCK);
  return std::move(pipe.write_end);
}

}  // namespace

Worker Worker::launcher(Environment environment) {
  return {own_folder() / "scifuzz_launcher", std::move(environment)};
}

void Child::Unmap::operator()(Status* status) const { munmap(status, sizeof *status); }

// Returns whether there was anything to pass on.
bool Child::Stream::forward() {
  std::array<char, 65536> block;
  const ssize_t size = pipe ? read(pipe.get(), block.data(), block.size()) : -1;
  if (size == 0) pipe = Descriptor{};
  if (size > 0 && sink) sink({block.data(), static_cast<std::size_t>(size)});
  return size > 0;
}

Child::Child(Worker& worker, const Arguments& arguments, const Descriptor& input, Sink on_output,
             Sink on_errors)
    : worker_(worker), output_{{}, std::move(on_output)}, errors_{{}, std::move(on_errors)} {
  const Descriptor status_file = memory_file(Buffer(sizeof(Status)));
  void* memory =
      mmap(nullptr, sizeof(Status), PROT_READ | PROT_WRITE, MAP_SHARED, status_file.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot map a child's status");
  status_.reset(static_cast<Status*>(memory));

  if (!worker.process_) {
    worker.process_ =
        std::make_unique<Helper>(worker.command_, worker.environment_, SOCK_SEQPACKET);
  }

  const Descriptor output = open_pipe(output_.pipe);
  const Descriptor errors = open_pipe(errors_.pipe);
  const int socket = worker.process_->socket();
  send_job(socket, arguments, {input.get(), output.get(), errors.get(), status_file.get()});
  pid_ = receive_number(socket).value_or(0);
  if (pid_ <= 0) {
    worker.process_.reset();
    fail("{} ended before it could start a job", worker.command_[0]);
  }
}

Child::~Child() {
  output_.sink = errors_.sink = nullptr;
  kill();
}

std::optional<int> Child::wait(Seconds patience, const bool& has_answered) {
  const Clock::time_point started = Clock::now();
  while (!wait_status_) {
    std::array<pollfd, 3> watched{{{worker_.process_->socket(), POLLIN, 0},
                                   {output_.pipe.get(), POLLIN, 0},
                                   {errors_.pipe.get(), POLLIN, 0}}};
    const Seconds left = patience - since(started);
    if (left <= Seconds::zero()) break;
    poll(watched.data(), watched.size(), static_cast<int>(left.count() * 1000) + 1);
    if (watched[1].revents != 0) output_.forward();
    if (watched[2].revents != 0) errors_.forward();
    if (has_answered) {
      errors_.forward();  // One read empties the pipe of what came before the answer.
      break;
    }
    if (watched[0].revents == 0) continue;
    wait_status_ = receive_number(watched[0].fd);
    if (!wait_status_) {
      abandon_worker();
      break;
    }
    // Every writer is gone by now, so this ends.
    while (output_.forward() || errors_.forward()) {
    }
  }
  return wait_status_;
}

int Child::kill() {
  if (!wait_status_) ::kill(pid_, SIGKILL);
  if (!wait(Seconds{5})) abandon_worker();
  return *wait_status_;
}

// For a child that has killed or stopped its worker. Whatever escapes here falls to repro, which is
// a subreaper too, and is killed when it exits.
void Child::abandon_worker() {
  for (const pid_t process : descendants(worker_.process_->pid())) ::kill(process, SIGKILL);
  ::kill(-pid_, SIGKILL);
  ::kill(worker_.process_->pid(), SIGKILL);
  worker_.process_.reset();
  wait_status_ = SIGKILL;
}

}  // namespace scifuzz::repro
