#include "launcher/io_faults.h"

#include <linux/filter.h>
#include <linux/fs.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <future>
#include <thread>
#include <vector>

#include "base/paths.h"

namespace scifuzz {
namespace {

namespace fs = std::filesystem;

// The interface of seccomp_unotify(2), which the headers of RHEL 8 and of conda-forge lack.
struct Notice {
  std::uint64_t id;
  std::uint32_t pid;
  std::uint32_t flags;
  seccomp_data data;
};
struct Response {
  std::uint64_t id;
  std::int64_t value;
  std::int32_t error;
  std::uint32_t flags;
};
constexpr std::uint32_t notify = 0x7fc00000;
constexpr unsigned long with_a_listener = 8;
constexpr std::uint32_t go_on = 1;
constexpr unsigned long receive_request = _IOWR('!', 0, Notice);
constexpr unsigned long send_request = _IOWR('!', 1, Response);

constexpr int none = -1;

// With the places of the descriptors among its arguments.
struct Call {
  int number;
  int from;
  int to;
};

constexpr auto calls = std::to_array<Call>({{SYS_read, 0, none},
                                            {SYS_pread64, 0, none},
                                            {SYS_readv, 0, none},
                                            {SYS_preadv, 0, none},
                                            {SYS_preadv2, 0, none},
                                            {SYS_write, none, 0},
                                            {SYS_pwrite64, none, 0},
                                            {SYS_writev, none, 0},
                                            {SYS_pwritev, none, 0},
                                            {SYS_pwritev2, none, 0},
                                            {SYS_ftruncate, none, 0},
                                            {SYS_fallocate, none, 0},
                                            {SYS_copy_file_range, 0, 2},
                                            {SYS_splice, 0, 2},
                                            {SYS_sendfile, 1, 0},
                                            {SYS_mmap, 4, 4}});

// A program then falls back on the calls above, as on a system without io_uring or shared extents.
std::vector<sock_filter> filter() {
  constexpr std::uint32_t io_uring_setup = 425;  // on every architecture
  std::vector<sock_filter> program;
  const auto load = [&](std::size_t offset) {
    program.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset)));
  };
  const auto answer_if = [&](std::uint32_t value, std::uint32_t answer) {
    program.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1));
    program.push_back(BPF_STMT(BPF_RET | BPF_K, answer));
  };
  load(offsetof(seccomp_data, nr));
  for (const Call& call : calls) answer_if(static_cast<std::uint32_t>(call.number), notify);
  answer_if(io_uring_setup, SECCOMP_RET_ERRNO | ENOSYS);
  program.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ioctl, 1, 0));
  program.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  load(offsetof(seccomp_data, args[1]));
  answer_if(FICLONE, SECCOMP_RET_ERRNO | EOPNOTSUPP);
  answer_if(FICLONERANGE, SECCOMP_RET_ERRNO | EOPNOTSUPP);
  program.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  return program;
}

// For the calling thread and what it starts. Returns the descriptor that their calls arrive on.
int install_filter() {
  std::vector<sock_filter> program = filter();
  const sock_fprog whole{static_cast<unsigned short>(program.size()), program.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, with_a_listener, &whole);
  return listener < 0 ? -errno : static_cast<int>(listener);
}

[[noreturn]] void run_and_end_alike(char** command) {
  const pid_t child = fork();
  if (child == 0) {
    execvp(command[0], command);
    std::perror(command[0]);
    _exit(127);
  }
  int status = W_EXITCODE(127, 0);
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

class Injector {
 public:
  Injector(const char* input, const char* output_folder, IoTrial& trial)
      : input_(fs::canonical(input)), output_folder_(fs::canonical(output_folder)), trial_(trial) {}

  // The error that the call gets, or zero.
  int error_for(const Notice& notice) {
    const auto call = std::ranges::find(calls, notice.data.nr, &Call::number);
    const auto file = [&](int place) {
      const int descriptor = place == none ? none : static_cast<int>(notice.data.args[place]);
      std::error_code closed;
      return descriptor < 0 ? fs::path{}
                            : fs::read_symlink("/proc/" + std::to_string(notice.pid) + "/fd/" +
                                                   std::to_string(descriptor),
                                               closed);
    };
    const bool reads = file(call->from) == input_;
    const bool writes = lies_within(file(call->to), output_folder_);
    if (call->number == SYS_mmap) {
      trial_.has_mapped |= reads || (writes && (notice.data.args[2] & PROT_WRITE) != 0);
      return 0;
    }
    trial_.reads += reads;
    trial_.writes += writes;
    const IoFault& fault = trial_.fault;
    const std::uint64_t number = trial_.calls(fault.side);
    if (!(fault.side == IoFault::reads ? reads : writes) || fault.number == 0 ||
        (fault.lasts ? number < fault.number : number != fault.number))
      return 0;
    return fault.side == IoFault::reads ? EIO : ENOSPC;
  }

 private:
  fs::path input_;
  fs::path output_folder_;
  IoTrial& trial_;
};

}  // namespace

void run_with_io_fault(const char* input, const char* output_folder, IoTrial& trial,
                       char** command) {
  Injector injector{input, output_folder, trial};
  std::promise<int> installed;
  std::thread{[&] {
    const int listener = install_filter();
    installed.set_value(listener);
    if (listener >= 0) run_and_end_alike(command);
  }}.detach();
  const int listener = installed.get_future().get();
  trial.setup_error = std::max(-listener, 0);
  while (trial.setup_error == 0) {
    Notice notice{};
    // ENOENT is for a caller that has been killed or interrupted meanwhile.
    const auto succeeds = [&](unsigned long request, void* data) {
      if (ioctl(listener, request, data) == 0) return true;
      if (errno != ENOENT && errno != EINTR) trial.setup_error = errno;
      return false;
    };
    if (!succeeds(receive_request, &notice)) continue;
    const int error = injector.error_for(notice);
    Response answer{notice.id, 0, -error, error == 0 ? go_on : 0};
    succeeds(send_request, &answer);
  }
  _exit(127);
}

}  // namespace scifuzz
