#pragma once

#include "netcdf/inspect/layout.h"
#include "netcdf/walk/walk.h"
#include "oracle/consistency.h"

namespace scifuzz::netcdf {

class VariableArray : public values::Array {
 public:
  // Null when the library cannot describe the variable's type.
  static std::unique_ptr<VariableArray> open(const Group& group, const Variable& variable);
  // It can only be read whole.
  static std::unique_ptr<VariableArray> open(const Group& group, const Attribute& attribute);

  std::optional<values::Cells> read(const values::Request& request, std::uint8_t marker) override;
  [[nodiscard]] std::string describe(const values::Request& request) const override;

  [[nodiscard]] const hdf5::MemoryType& layout() const { return layout_; }

 private:
  static std::unique_ptr<VariableArray> of_type(const Group& group, const Variable& variable);

  std::optional<std::string> attribute_;
  int group_ = 0;
  int id_ = 0;
  nc_type type_ = NC_NAT;
  hdf5::MemoryType layout_;
};

}  // namespace scifuzz::netcdf
