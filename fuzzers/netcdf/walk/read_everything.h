#pragma once

#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {

// The fuzzing visitor: asks about every object, and reads its values in every way. Of a variable
// larger than one read it takes the first and the last strip.
class ReadEverything : public Visitor {
 public:
  using Visitor::Visitor;

  Visit group(const Group& group) override;
  Visit dimension(const Group& group, const Dimension& dimension) override;
  Visit user_type(const Group& group, nc_type type) override;
  Visit attribute(const Group& group, const Attribute& attribute) override;
  Visit variable(const Group& group, const Variable& variable) override;
};

}  // namespace scifuzz::netcdf
