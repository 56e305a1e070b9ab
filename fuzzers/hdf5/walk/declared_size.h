#pragma once

#include "hdf5/walk/walk.h"

namespace scifuzz::hdf5 {

// Reads no values, and adds up what a program would read that knows no budget.
class DeclaredSize : public Visitor {
 public:
  DeclaredSize();

  Visit dataset(const Object& dataset) override;
  Visit attribute(const Object& owner, hid_t attribute, const std::string& name) override;

  [[nodiscard]] bool is_quick_to_print(const Outcome& walked) const;

 private:
  std::uint64_t bytes_ = 0;
};

}  // namespace scifuzz::hdf5
