#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace scifuzz {

// fork() for a process with one thread. The sanitizer's own version locks every bucket of its
// stack table, and so makes both processes copy it.
pid_t quick_fork();

// Zero for a process that is gone.
std::uint64_t resident_bytes(pid_t process);

struct Activity {
  double processor_seconds = 0;  // with that of the children which it has waited for
  bool wants_to_run = false;     // one of its threads runs, or waits for a processor
};
Activity activity_of(pid_t process);

// For a thread of this process. One that waits for a processor or a page is not.
bool is_asleep(pid_t thread);

std::vector<pid_t> descendants(pid_t ancestor);

// Kills and reaps all that this process has started. As a subreaper it also gets those that left
// their parent or their session.
void kill_descendants();

}  // namespace scifuzz
