#include "hdf4/session.h"

#include <mfhdf.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "base/text.h"
#include "hdf4/access_records.h"
#include "protocol/status.h"
#include "runner/runner.h"

namespace scifuzz::hdf4 {
namespace {

// After an error HDF4 often cannot close a file, and takes the next one of that name for it. It
// cannot be restarted either, so each such file changes the name of the next.
std::uint64_t files_left_open = 0;

std::string unused_name(const Descriptor& file) {
  std::string name = "/proc/self/fd/";
  for (std::uint64_t bits = files_left_open; bits != 0; bits /= 2)
    name += bits % 2 != 0 ? "./" : "/";
  return name + std::to_string(file.get());
}

// The library's descriptors are the first free ones after ours.
bool close_other_descriptors(const Descriptor& file) {
  constexpr int most_descriptors = 16;
  struct stat own {};
  fstat(file.get(), &own);
  bool found = false;
  for (int other = file.get() + 1; other <= file.get() + most_descriptors; ++other) {
    struct stat info {};
    if (fstat(other, &info) == 0 && info.st_dev == own.st_dev && info.st_ino == own.st_ino)
      found = close(other) == 0;
  }
  return found;
}

// After an error the library may keep the id of a record that it has released, or release one twice
// and then hand it out twice. This runs before an input, so that the last one's leaks stay its own.
void forget_access_records() {
  using namespace access_records;
  if (destroy_ids(group) == FAIL) return;  // It has opened no file yet.
  create_ids(group, buckets);
  void* const first = take();
  if (void* const second = take(); second != first) std::free(second);
  std::free(first);
}

}  // namespace

std::string library_version() {
  std::array<uint32, 3> numbers{};
  std::array<char, 256> text{};
  Hgetlibversion(numbers.data(), &numbers[1], &numbers[2], text.data());
  return joined(numbers, ".");
}

Session::Session(Bytes input)
    : copy_(memory_file(input)), path_(unused_name(copy_)), guard_(path_) {}

Session::~Session() {
  note_object("");
  if (close_other_descriptors(copy_)) ++files_left_open;
}

FreshLibrary::FreshLibrary() {
  HDdont_atexit();
  forget_access_records();
}

FreshLibrary::~FreshLibrary() {
  // It keeps the size of a buffer that it has failed to get, and later writes to none.
  needs_a_new_runner |= status().lacked_memory;
  // As at a program's end. A buffer that an earlier input has enlarged would hide an overflow.
  GRPshutdown();
  VSPshutdown();
  VPshutdown();
  VSPhshutdown();
  Hshutdown();
}

}  // namespace scifuzz::hdf4
