#include "protocol/fork_server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cstring>
#include <sstream>

#include "base/descriptor.h"
#include "base/process_tree.h"
#include "protocol/scratch_folder.h"

namespace scifuzz {
namespace {

constexpr int worker_socket = STDIN_FILENO;

// One packet with room for the descriptors.
class Packet {
 public:
  explicit Packet(std::string& text) : data_{text.data(), text.size()} {
    header_.msg_iov = &data_;
    header_.msg_iovlen = 1;
    header_.msg_control = control_.data();
    header_.msg_controllen = control_.size();
  }
  msghdr* header() { return &header_; }
  cmsghdr* control() { return CMSG_FIRSTHDR(&header_); }

 private:
  iovec data_;
  msghdr header_{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ChildDescriptors))> control_{};
};

struct Job {
  Arguments arguments;
  std::vector<Descriptor> descriptors;
};

std::optional<Job> receive_job() {
  const ssize_t size = recv(worker_socket, nullptr, 0, MSG_PEEK | MSG_TRUNC);
  if (size <= 0) return std::nullopt;
  std::string text(static_cast<std::size_t>(size), '\0');
  Packet packet(text);
  if (recvmsg(worker_socket, packet.header(), 0) != size || packet.control() == nullptr) {
    return std::nullopt;
  }
  ChildDescriptors received{};
  std::memcpy(received.data(), CMSG_DATA(packet.control()), sizeof received);
  Job job;
  for (const int descriptor : received) {
    // Out of the way of the numbers that they will get in the child.
    const Descriptor low{descriptor};
    job.descriptors.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, 16));
  }
  std::istringstream fields(text.substr(1));
  for (std::string field; std::getline(fields, field, '\0');) job.arguments.push_back(field);
  return job;
}

void send_number(int number) { send(worker_socket, &number, sizeof number, MSG_NOSIGNAL); }

// Empty when repro went away first.
std::optional<int> wait_for(pid_t child, const Descriptor& child_signals) {
  for (;;) {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) return status;
    std::array<pollfd, 2> watched{{{worker_socket, POLLIN, 0}, {child_signals.get(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), -1);
    if (watched[0].revents != 0) return std::nullopt;
    signalfd_siginfo ignored{};
    if (read(child_signals.get(), &ignored, sizeof ignored) < 0) return std::nullopt;
  }
}

}  // namespace

Arguments serve_forks() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  sigset_t child_exit;
  sigemptyset(&child_exit);
  sigaddset(&child_exit, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_exit, nullptr);
  Descriptor child_signals{signalfd(-1, &child_exit, SFD_CLOEXEC)};

  while (std::optional<Job> job = receive_job()) {
    const pid_t child = quick_fork();
    if (child < 0) throw_errno("cannot fork");
    if (child == 0) {
      setsid();
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      sigprocmask(SIG_UNBLOCK, &child_exit, nullptr);
      child_signals = Descriptor{};
      int number = 0;
      for (const Descriptor& descriptor : job->descriptors) dup2(descriptor.get(), number++);
      return std::move(job->arguments);
    }
    job.reset();
    send_number(child);
    const std::optional<int> status = wait_for(child, child_signals);
    kill(-child, SIGKILL);
    kill_descendants();
    std::error_code absent;
    for (const pid_t owner : {getpid(), child}) {
      std::filesystem::remove_all(scratch_folder_of(owner), absent);
    }
    if (!status) break;
    send_number(*status);
  }
  _exit(0);
}

bool send_job(int socket, const Arguments& arguments, const ChildDescriptors& descriptors) {
  std::string text = "J";  // An empty packet would read as a closed socket.
  for (const std::string& argument : arguments) text += argument + '\0';
  Packet packet(text);
  cmsghdr* control = packet.control();
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  control->cmsg_len = CMSG_LEN(sizeof descriptors);
  std::memcpy(CMSG_DATA(control), descriptors.data(), sizeof descriptors);
  return TEMP_FAILURE_RETRY(sendmsg(socket, packet.header(), MSG_NOSIGNAL)) > 0;
}

std::optional<int> receive_number(int socket) {
  int number = 0;
  if (TEMP_FAILURE_RETRY(recv(socket, &number, sizeof number, 0)) != sizeof number) return {};
  return number;
}

}  // namespace scifuzz
