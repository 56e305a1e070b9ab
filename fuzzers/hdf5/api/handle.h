#pragma once

#include <hdf5.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>

namespace scifuzz::hdf5 {

// Owns an HDF5 id of any kind. It is false when the call that made it failed.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) close(id_);
  }

  explicit operator bool() const { return id_ >= 0; }
  hid_t operator*() const { return id_; }

  // For a caller that closes it, and wants to know how that went.
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  // Each kind's own function, as applications call them and as a report should name them.
  static void close(hid_t id) {
    switch (H5Iget_type(id)) {
      case H5I_FILE: H5Fclose(id); break;
      case H5I_GROUP: H5Gclose(id); break;
      case H5I_DATASET: H5Dclose(id); break;
      case H5I_DATATYPE: H5Tclose(id); break;
      case H5I_ATTR: H5Aclose(id); break;
      default: H5Idec_ref(id);
    }
  }

  hid_t id_ = H5I_INVALID_HID;
};

// The text of a call that gives its length first, and then fills a buffer.
template <typename Get>
std::string text_from(Get get) {
  std::string text(static_cast<std::size_t>(std::max<ssize_t>(get(nullptr, 0), 0)), '\0');
  get(text.data(), text.size() + 1);
  return text;
}

// Text that the library allocated.
struct FreeMemory {
  void operator()(char* memory) const { H5free_memory(memory); }
};
using LibraryText = std::unique_ptr<char, FreeMemory>;

}  // namespace scifuzz::hdf5
