// What goes into a variable or an attribute.
#pragma once

#include "netcdf/roundtrip/open_file.h"
#include "oracle/choices.h"

namespace scifuzz::netcdf::roundtrip {

// Chunks, filters and byte order.
void choose_storage(values::Choices& choices, OpenFile& file, const Model& model,
                    Variable& variable);

// Also sets the model's cells to what an unwritten one holds.
void choose_fill(values::Choices& choices, OpenFile& file, const Model& model, Variable& variable,
                 bool has_value);

// Writes some part of the variable, in any way and perhaps through a conversion.
void write_values(values::Choices& choices, OpenFile& file, Model& model, Variable& variable);

class NewAttribute {
 public:
  NewAttribute(values::Choices& choices, const Model& model, std::string name, Element source);

  // Returns the library's status, in which a range error that was due is none.
  int put(OpenFile& file, const Id& group, const Id& variable, const std::string& name) const;

  [[nodiscard]] const Attribute& stored() const { return stored_; }

 private:
  const Model& model_;
  Element source_;
  std::vector<values::Value> values_;
  Attribute stored_;
};

}  // namespace scifuzz::netcdf::roundtrip
