#include "runtime/program.h"

#include <sanitizer/lsan_interface.h>
#include <unistd.h>

#include <csetjmp>
#include <cstdio>
#include <utility>

#include "base/bytes.h"

extern "C" {
// The linker gives the bounds of the sections that hold the programs' variables.
extern std::uint8_t __start_program_data[], __stop_program_data[];
extern std::uint8_t __start_program_bss[], __stop_program_bss[];

// What the programs have in place of stderr.
FILE* scifuzz_program_output = nullptr;
}

namespace scifuzz {
namespace {

std::jmp_buf way_out;
int exit_status = 0;

// The sanitizer's marks between the variables would stop memcpy().
__attribute__((no_sanitize("address"))) void copy_unchecked(volatile std::uint8_t* to,
                                                            const std::uint8_t* from,
                                                            std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) to[index] = from[index];
}

class Variables {
 public:
  Variables(std::uint8_t* start, std::uint8_t* stop)
      : start_(start), initial_(static_cast<std::size_t>(stop - start)) {
    copy_unchecked(initial_.data(), start_, initial_.size());
  }
  void reset() const { copy_unchecked(start_, initial_.data(), initial_.size()); }

 private:
  std::uint8_t* start_;
  Buffer initial_;
};

// A program prints a file's text, which must not pass for a sanitizer's report.
FILE* open_sink() {
  const auto drop = [](void* /*cookie*/, const char* /*text*/, std::size_t size) {
    return static_cast<ssize_t>(size);
  };
  return fopencookie(nullptr, "w",
                     {.read = nullptr, .write = drop, .seek = nullptr, .close = nullptr});
}

void call(ProgramMain* main, std::vector<char*>& argv) {
#if __has_feature(address_sanitizer)
  const __lsan::ScopedDisabler leaks_are_its_own;
#endif
  if (setjmp(way_out) == 0) exit_status = main(static_cast<int>(argv.size() - 1), argv.data());
}

}  // namespace

int run_program(ProgramMain* main, Arguments arguments) {
  static const Variables data{__start_program_data, __stop_program_data};
  static const Variables bss{__start_program_bss, __stop_program_bss};
  static FILE* const sink = scifuzz_program_output = open_sink();
  data.reset();
  bss.reset();
  optind = 0;  // For glibc, this starts getopt() afresh.

  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  FILE* const usual = std::exchange(stdout, sink);
  call(main, argv);
  stdout = usual;
  return exit_status;
}

}  // namespace scifuzz

extern "C" {

[[noreturn]] void scifuzz_program_exit(int status) {
  scifuzz::exit_status = status;
  std::longjmp(scifuzz::way_out, 1);
}

int scifuzz_program_skips() { return 0; }
}
