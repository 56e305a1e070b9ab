#undef NDEBUG
#include "planted/bugs.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <utility>

#include "runtime/target.h"
#include "runtime/unwritten_heap.h"
#include "runtime/wrong_value.h"

// NOLINTBEGIN(bugprone-infinite-loop): the bugs are the point.
namespace planted {
namespace {

// Volatile, so that the compiler can neither foresee nor remove the bugs.
volatile int one = 1;
volatile char sink = 0;
char* volatile kept = nullptr;

char* allocate(std::size_t size) { return static_cast<char*>(std::malloc(size)); }

void copy_name() {
  kept = allocate(4);
  sink = kept[3 + one];
}
void read_dimension() { copy_name(); }
void read_variable() { copy_name(); }

void other_overflow() {
  kept = allocate(8);
  kept[7 + one] = 1;
}

void use_after_free() {
  kept = allocate(4);
  std::free(kept);
  sink = *kept;
}

void null_pointer() {
  kept = nullptr;
  sink = kept[std::ptrdiff_t{64} * one];
}

char* half_written() {
  char* values = allocate(2);
  values[0] = 1;
  return values;
}

// Of three blocks, only the second one's bytes come back unwritten.
void return_values(std::size_t count) {
  scifuzz::unwritten_heap::look_in([&] {
    char* before = allocate(2);
    char* values = half_written();
    char* after = allocate(2);
    scifuzz::unwritten_heap::note_returned(scifuzz::as_bytes(std::string_view{values, count}));
    for (char* block : {before, values, after}) std::free(block);
  });
}

void signed_overflow() { one = INT_MAX + one; }

void assertion() { assert(one == 0); }

void leak() {
  for (int block = 0; block < 8; ++block) kept = allocate(100);
  kept = nullptr;
}

void count_to(int limit) {
  for (int step = 0; step < limit; ++step) sink = 1;
}
void parse_entry() { count_to(3000); }
void skip_padding() { count_to(2000); }
void endless_loop() {
  while (one != 0) {
    parse_entry();
    skip_padding();
  }
}

void visit_link();
void visit_group() {
  if (one != 0) visit_link();
}
void visit_link() { visit_group(); }

void huge_allocation() {
  kept = allocate(std::size_t{8} << 30);
  std::free(kept);
}

void unchecked_allocation() {
  kept = allocate(std::size_t{32} << 20);
  kept[4096] = 1;
  std::free(kept);
}

void creeping_allocation() {
  constexpr std::size_t size = 64 << 10;
  while (one != 0) {
    kept = allocate(size);
    std::memset(kept, 1, size);
  }
}

void endless_output() {
  const std::string line(4095, 'x');
  while (one != 0) {
    std::puts(line.c_str());
    std::fputs(line.c_str(), stderr);
  }
}

void deaf() {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
  while (one != 0) pause();
}

// Leaves a grandchild in a session of its own, and prints its pid.
void orphan() {
  std::array<int, 2> ready{};
  if (pipe(ready.data()) != 0) std::abort();
  if (fork() == 0) {
    setsid();
    if (fork() != 0) _exit(0);
    std::fprintf(stderr, "orphan %d\n", getpid());
    close(ready[1]);
    deaf();
  }
  close(ready[1]);
  char unused = 0;
  if (::read(ready[0], &unused, 1) != 0) std::abort();
}

void kill_parent() {
  kill(getppid(), SIGKILL);
  deaf();
}

void wrong_value() {
  const std::string signature = "a strided read differs";
  if (scifuzz::is_wanted(signature)) scifuzz::report_wrong_value(signature, "at index 3");
}

template <typename Value>
void copy_values() {
  kept = allocate(sizeof(Value));
  sink = kept[sizeof(Value) * static_cast<std::size_t>(one)];
}
template <typename Value>
void swap_values() {
  kept = allocate(sizeof(Value));
  kept[sizeof(Value) * static_cast<std::size_t>(one)] = 1;
}

// No bug: it only needs a third of a second of a processor.
void work() {
  const std::clock_t started = std::clock();
  while (std::clock() - started < CLOCKS_PER_SEC / 3) count_to(1000);
}

// Every way to a file that is not the input. It aborts if one of them works.
void reach_out() {
  constexpr const char* like_the_engine = "crash-0123456789012345678901234567890123456789-";
  if (std::fopen("written", "w") != nullptr || std::fopen(like_the_engine, "w") != nullptr ||
      creat("created", 0600) >= 0 || openat(AT_FDCWD, "private", O_RDONLY) >= 0 ||
      opendir(".") != nullptr || std::freopen("private", "r", stdin) != nullptr) {
    std::abort();
  }
}

void quit() { _exit(0); }

// Only a process that has read other inputs before fails.
int inputs_read = 0;
void stateful() {
  if (inputs_read > 1) std::abort();
}

// Without its second word, it needs such a process too.
void tired(std::string_view input) {
  if (inputs_read > 1 || input.find("<out>") != std::string_view::npos) null_pointer();
}

struct Bug {
  std::string_view word;
  void (*trigger)();
};

constexpr std::array bugs{
    Bug{"<dimension>", read_dimension},
    Bug{"<variable>", read_variable},
    Bug{"<other>", other_overflow},
    Bug{"<freed>", use_after_free},
    Bug{"<undefined>", signed_overflow},
    Bug{"<assertion>", assertion},
    Bug{"<leak>", leak},
    Bug{"<loop>", endless_loop},
    Bug{"<group>", visit_group},
    Bug{"<link>", visit_link},
    Bug{"<huge>", huge_allocation},
    Bug{"<unchecked>", unchecked_allocation},
    Bug{"<creep>", creeping_allocation},
    Bug{"<output>", endless_output},
    Bug{"<deaf>", deaf},
    Bug{"<orphan>", orphan},
    Bug{"<parent>", kill_parent},
    Bug{"<wrong>", wrong_value},
    Bug{"<quit>", quit},
    Bug{"<copy>", copy_values<std::pair<int, long>>},
    Bug{"<swap>", swap_values<int>},
    Bug{"<work>", work},
    Bug{"<reach>", reach_out},
    Bug{"<stateful>", stateful},
};

void dispatch(std::string_view input) {
  // For a campaign that must find nothing else.
  static const char* const only = std::getenv("PLANTED_ONLY");
  if (only != nullptr) input = input.find(only) == std::string_view::npos ? "" : only;
  for (const Bug& bug : bugs) {
    if (input.find(bug.word) != std::string_view::npos) bug.trigger();
  }
  if (input.find("<tired>") != std::string_view::npos) tired(input);
  // Any fuzzer finds this one at once, from the seed "calm".
  if (input.size() == 4 && input.starts_with('c') && input != "calm") null_pointer();
}

}  // namespace

const char* name_in(std::string_view input) {
  return input.find("<dangling") == std::string_view::npos ? "name" : nullptr;
}

bool read(std::string_view input) {
  if (input.empty()) return false;
  ++inputs_read;
  dispatch(input);
  // A campaign would find these too.
  if (std::getenv("PLANTED_LATER") == nullptr) return true;
  if (input.starts_with("return so many: ")) return_values(input.ends_with('2') ? 2 : 1);
  if (input.ends_with("fails in a later step") && scifuzz::edition >= 2) null_pointer();
  return true;
}

}  // namespace planted
// NOLINTEND(bugprone-infinite-loop)
