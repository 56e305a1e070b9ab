#pragma once

#include <unistd.h>

#include <string>
#include <system_error>
#include <utility>

#include "base/bytes.h"

namespace scifuzz {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  explicit operator bool() const { return descriptor_ >= 0; }
  [[nodiscard]] int get() const { return descriptor_; }

  // A name for interfaces that take no descriptor.
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_ = -1;
};

struct Pipe {
  Pipe();
  Descriptor read_end;
  Descriptor write_end;
};

// A system call of our own has failed.
struct SystemFault : std::system_error {
  using std::system_error::system_error;
};

[[noreturn]] void throw_errno(const std::string& what);

// `name` goes into the error message.
void write_all(int descriptor, Bytes bytes, const std::string& name);
Buffer read_regular_file(int descriptor, const std::string& name,
                         std::uint64_t first_bytes = unlimited);

// A regular file that exists only in memory.
Descriptor memory_file(Bytes content);

}  // namespace scifuzz
