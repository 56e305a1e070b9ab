// The pages that hold the field are closed. At each fault they are opened for one instruction.
#include "watch/watch.h"

#include <execinfo.h>
#include <sanitizer/common_interface_defs.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <utility>

#include "protocol/events.h"

namespace scifuzz::watch {
namespace {

constexpr std::uintptr_t page_size = 4 * kibibyte;
constexpr std::uint64_t most_watched_bytes = 64;
constexpr unsigned most_steps = 300'000;  // They take a few seconds.

// A copy of the input's bytes from `offset` on.
struct Place {
  std::uintptr_t address = 0;
  std::size_t size = 0;
  std::uint64_t offset = 0;

  [[nodiscard]] std::uintptr_t first_page() const { return address / page_size * page_size; }
  [[nodiscard]] std::uintptr_t end() const { return address + size; }
  [[nodiscard]] void* memory() const { return reinterpret_cast<void*>(address); }  // NOLINT
  [[nodiscard]] bool has_a_page_of(std::uintptr_t start, std::size_t length) const {
    return size != 0 && start / page_size <= (end() - 1) / page_size &&
           start + length > first_page();
  }
};

// On pages of its own, which are never closed.
struct alignas(page_size) State {
  volatile bool is_running = false;
  Bytes input;
  Range field;
  std::array<Place, 16> places;  // the newest ones
  std::size_t added = 0;
  std::array<void*, 256> told{};
  std::size_t tellings = 0;
  unsigned steps = 0;
  std::array<char, 256 * kibibyte> stack{};
} state;

void protect(int access) {
  for (const Place& place : state.places) {
    if (place.size != 0)
      mprotect(Place{place.first_page()}.memory(), place.end() - place.first_page(), access);
  }
}

// The frames that are in this program, from `innermost` on.
void tell(const char* what, void* innermost, bool is_a_return_address) {
  std::array<void*, 64> frames;
  auto* const end = frames.begin() + backtrace(frames.data(), frames.size());
  std::array<char, PATH_MAX> own;
  std::array<char, PATH_MAX> module;
  void* offset = nullptr;
  __sanitizer_get_module_and_offset_for_pc(&state, own.data(), own.size(), &offset);
  std::string offsets;
  for (auto* frame = std::find(frames.begin(), end, innermost); frame != end; ++frame) {
    char* address = static_cast<char*>(*frame) - (std::exchange(is_a_return_address, true) ? 1 : 0);
    if (__sanitizer_get_module_and_offset_for_pc(address, module.data(), module.size(), &offset) &&
        std::strcmp(module.data(), own.data()) == 0)
      offsets += std::to_string(reinterpret_cast<std::uintptr_t>(offset)) + ' ';
  }
  emit_event(Event::touched, {what, offsets});
}

// `to` has got `size` bytes that are the input's from `offset` on.
void follow(std::uintptr_t to, std::uint64_t offset, std::uint64_t size, void* caller) {
  const std::uint64_t first = std::max(offset, state.field.offset);
  const std::uint64_t end = std::min(offset + size, state.field.end());
  const Place place{to + (first - offset), end - first, first};
  if (first >= end || std::memcmp(place.memory(), &state.input[first], place.size) != 0) return;
  state.places[state.added++ % state.places.size()] = place;
  if (caller != nullptr) tell("copy", caller, true);
}

#if defined(__x86_64__)
constexpr greg_t trap_flag = 0x100;
constexpr greg_t write_bit = 2;

// A loop, as for a checksum, would else be told for each byte.
bool is_first_load_at(void* instruction) {
  auto* const end = state.told.begin() + state.tellings;
  if (end == state.told.end() || std::find(state.told.begin(), end, instruction) != end)
    return false;
  state.told[state.tellings++] = instruction;
  return true;
}

void on_fault(int /*signal*/, siginfo_t* fault, void* context) {
  protect(PROT_READ | PROT_WRITE);
  if (!shares_a_watched_page(fault->si_addr, 1) || ++state.steps > most_steps) _exit(1);
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  registers[REG_EFL] |= trap_flag;
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  const int error = errno;
  const bool was_running = state.is_running;
  state.is_running = false;
  for (Place& place : state.places) {
    if (address < place.address || address >= place.end()) continue;
    void* instruction = Place{static_cast<std::uintptr_t>(registers[REG_RIP])}.memory();
    if ((registers[REG_ERR] & write_bit) != 0 ||
        std::memcmp(place.memory(), &state.input[place.offset], place.size) != 0) {
      place = {};
    } else if (is_first_load_at(instruction)) {
      tell("load", instruction, false);
    }
  }
  state.is_running = was_running;
  errno = error;
}

void on_step(int /*signal*/, siginfo_t* /*step*/, void* context) {
  static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_EFL] &= ~trap_flag;
  if (state.is_running) protect(PROT_NONE);
}

bool install_handlers() {
  const stack_t stack{state.stack.data(), 0, state.stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = on_step;
  sigaction(SIGTRAP, &action, nullptr);
  action.sa_sigaction = on_fault;
  return sigaction(SIGSEGV, &action, nullptr) == 0;
}
#else
bool install_handlers() { return false; }
#endif

}  // namespace

void start(Bytes input, Range field) {
  if (field.offset >= input.size() || !install_handlers()) return;
  field.size = std::min({field.size, most_watched_bytes, input.size() - field.offset});
  // A copy of its own, so that comparing with it never faults.
  void* own =
      mmap(nullptr, input.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (own == MAP_FAILED) return;
  state.input = {static_cast<const std::uint8_t*>(std::memcpy(own, input.data(), input.size())),
                 input.size()};
  state.field = field;
  const Pause pause;
  follow(reinterpret_cast<std::uintptr_t>(input.data()), 0, input.size(), nullptr);
}

Pause::Pause() {
  state.is_running = false;
  protect(PROT_READ | PROT_WRITE);
}

Pause::~Pause() {
  const int error = errno;
  state.is_running = true;
  protect(PROT_NONE);
  errno = error;
}

void Pause::note_copy(const void* to, const void* from, std::size_t size, void* caller) const {
  const auto source = reinterpret_cast<std::uintptr_t>(from);
  for (const Place place : std::array(state.places)) {
    const std::uintptr_t first = std::max(source, place.address);
    const std::uintptr_t end = std::min(source + size, place.end());
    if (first < end) {
      follow(reinterpret_cast<std::uintptr_t>(to) + (first - source),
             place.offset + (first - place.address), end - first, caller);
    }
  }
}

void Pause::note_read(const void* to, std::int64_t file_offset, std::int64_t size,
                      void* caller) const {
  if (file_offset < 0 || size < 0) return;
  follow(reinterpret_cast<std::uintptr_t>(to), static_cast<std::uint64_t>(file_offset),
         static_cast<std::uint64_t>(size), caller);
}

bool is_running() { return state.is_running; }

bool shares_a_watched_page(const void* memory, std::size_t size) {
  return std::any_of(state.places.begin(), state.places.end(), [&](const Place& place) {
    return place.has_a_page_of(reinterpret_cast<std::uintptr_t>(memory), size);
  });
}

}  // namespace scifuzz::watch
