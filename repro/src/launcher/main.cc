// The worker through which repro runs any command, so that none can outlive it.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>

#include "base/descriptor.h"
#include "launcher/io_faults.h"
#include "protocol/fork_server.h"

namespace {

scifuzz::IoTrial& map_trial(const char* path) {
  const scifuzz::Descriptor file{open(path, O_RDWR | O_CLOEXEC)};
  void* memory =
      mmap(nullptr, sizeof(scifuzz::IoTrial), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory == MAP_FAILED) scifuzz::throw_errno(path);
  return *static_cast<scifuzz::IoTrial*>(memory);
}

}  // namespace

int main() {
  scifuzz::Arguments command = scifuzz::serve_forks();
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  if (command[0] == scifuzz::io_fault_flag)
    scifuzz::run_with_io_fault(words[1], words[2], map_trial(words[3]), &words[4]);
  execvp(words[0], words.data());
  std::perror(words[0]);
  return 127;
}
