// Tells where a library reads certain bytes of its input, or a copy of them.
#pragma once

#include "base/bytes.h"

namespace scifuzz::watch {

// From now on each place in the code that loads or copies the field gives one Event::touched. The
// input must stay where it is. This is for a process's last input: it may end the process, and a
// crash is no longer reported. Only x86-64 lets a program step through itself; elsewhere it does
// nothing.
void start(Bytes input, Range field);

// While one lives, the watched memory can be used as any other, also by the kernel.
class Pause {
 public:
  Pause();
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause();

  // `caller` is the return address of the function that has done it. Without one, nothing is told.
  void note_copy(const void* to, const void* from, std::size_t size, void* caller) const;
  // Either number is negative where its call has failed.
  void note_read(const void* to, std::int64_t file_offset, std::int64_t size, void* caller) const;
};

bool is_running();
bool shares_a_watched_page(const void* memory, std::size_t size);

}  // namespace scifuzz::watch
