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

  // After the walk. The library copies or fills all that a file declares, whatever our budget.
  [[nodiscard]] bool saw_a_small_file(const Outcome& walked) const;
  [[nodiscard]] bool saw_only_numbers_and_text() const { return !saw_other_types_; }

 private:
  bool saw_other_types_ = false;
  std::uint64_t stored_bytes_ = 0;
};

// Walks it with such a visitor, if it has opened.
Outcome read_all(const std::optional<File>& file);

}  // namespace scifuzz::netcdf
