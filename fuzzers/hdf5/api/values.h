#pragma once

#include <cstdint>
#include <unordered_map>

#include "base/strips.h"
#include "hdf5/api/memory_type.h"
#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::hdf5 {

// The elements of one read, with the variable-length data and references that they own. The buffer
// has the exact size, so that the sanitizer sees the library overrun it.
class Values {
 public:
  Values(const MemoryType& type, std::uint64_t count, Budget& budget)
      : type_(type), count_(count), budget_(budget) {}
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;
  ~Values();

  // Call one of these, once. Each pays for its memory from the budget.
  // With the selection's own `shape`, the library copies a chunk's rows and not its elements.
  Visit read_selection(hid_t dataset, hid_t file_space, const Extents& shape = {});
  Visit read_attribute(hid_t attribute);
  Visit read_fill_value(hid_t creation_properties);

  // After a read: into a dataset of as many elements.
  [[nodiscard]] bool write_all(hid_t dataset) const;

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] const std::uint8_t* element(std::uint64_t index) const {
    return &buffer_[index * type_.size];
  }

 private:
  template <typename Read>
  Visit fill(Read read);
  static void* allocate_variable_length(std::size_t size, void* values);
  static void free_variable_length(void* memory, void* values);

  const MemoryType& type_;
  std::uint64_t count_;
  Budget& budget_;
  Buffer buffer_;
  Handle memory_space_;
  Handle transfer_;
  bool filled_ = false;
  bool over_budget_ = false;
  std::unordered_map<void*, Buffer> variable_length_;
};

}  // namespace scifuzz::hdf5
