#pragma once

#include "hdf5/api/memory_type.h"
#include "hdf5/api/space.h"
#include "oracle/consistency.h"

namespace scifuzz::hdf5 {

// The element type, where the memory type is a number that has one.
std::optional<values::Element> number_type(const MemoryType& type);

// Makes comparable what a read left in `bytes`. Elements that were never written are zeroed, so
// that the buffer can then be reclaimed.
values::Cells to_cells(const MemoryType& type, Buffer& bytes, std::uint8_t marker);

class DatasetArray : public values::Array {
 public:
  // Null when the library cannot describe the dataset.
  static std::unique_ptr<DatasetArray> open(hid_t location, const std::string& path);
  // It can only be read whole.
  static std::unique_ptr<DatasetArray> open_attribute(hid_t location, const std::string& owner,
                                                      const std::string& attribute_name);

  std::optional<values::Cells> read(const values::Request& request, std::uint8_t marker) override;
  [[nodiscard]] std::string describe(const values::Request& request) const override;

  [[nodiscard]] const MemoryType& type() const { return type_; }

 private:
  static std::unique_ptr<DatasetArray> without_source(std::optional<Space> space,
                                                      const Handle& stored_type,
                                                      const std::string& path);
  [[nodiscard]] bool select(const values::Request& request) const;

  Handle source_;
  bool is_attribute_ = false;
  Space space_;
  MemoryType type_;
};

}  // namespace scifuzz::hdf5
