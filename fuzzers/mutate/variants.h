#pragma once

#include <string_view>
#include <vector>

#include "formats/format_map.h"

namespace scifuzz {

// One way to damage a valid file.
struct Variant {
  enum class Damage {
    cut,             // as an interrupted copy would leave it
    cut_and_mended,  // with the stated length made to agree
    value,
    fill,     // every byte of a field that is not a number
    resized,  // a value, with which all that depends on it is made to agree
  };

  Damage damage;
  Range field;  // for a cut, its offset is the new size
  std::uint64_t value = 0;
  std::string_view structure;
  std::string_view place;  // the field's name; for a cut, such as "before"
};

// Derives variants in a fixed order: cuts at each structure's boundaries and within values, and
// then boundary values in each field.
class Variants {
 public:
  Variants(Mapper mapper, Buffer file);

  // Adds those that resize a structure, after the others.
  void plan_resizing();

  [[nodiscard]] const std::vector<Variant>& all() const { return variants_; }

  [[nodiscard]] const Buffer& file() const { return file_; }
  [[nodiscard]] const FormatMap& map() const { return map_; }
  // With its checksums repaired, unless it is a plain cut. Empty where it cannot be resized.
  [[nodiscard]] Buffer content(const Variant& variant) const;

  // Whether it lacks data that the file declares, so that no reader should accept it as whole.
  [[nodiscard]] bool is_incomplete(const Variant& variant) const;

 private:
  void plan_cuts();
  void plan_fields();
  void plan_sizes(const Field& field);

  Mapper mapper_;
  Buffer file_;
  FormatMap map_;
  std::vector<Variant> variants_;
};

}  // namespace scifuzz
