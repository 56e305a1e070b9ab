#pragma once

#include <vector>

#include "explain/norms.h"

namespace scifuzz::repro {

// One field with another value, which may or may not mend the file.
struct Repair {
  Field field;
  std::uint64_t value = 0;  // of an integer; any other field is zeroed
  bool resizes = false;     // see FormatMap::resize
  double gain = 0;          // in health

  // Its checksums are left as they were.
  [[nodiscard]] Buffer applied_to(const FormatMap& map, Bytes file) const;
};

// Works out repairs from the format's rules and the norms, without running anything.
class RepairPlanner {
 public:
  RepairPlanner(Mapper mapper, Bytes file, Norms norms);

  [[nodiscard]] const FormatMap& map() const { return map_; }

  // The integer fields among these, the oddest first.
  [[nodiscard]] std::vector<Field> by_oddness(const std::vector<bool>& suspects) const;

  // The few values that leave the file healthiest. A thorough search tries every small number.
  [[nodiscard]] std::vector<Repair> plan(const Field& field, bool is_thorough) const;

 private:
  [[nodiscard]] bool hides_sound_parts(const FormatMap& after) const;
  [[nodiscard]] std::vector<std::uint64_t> candidates(const Field& field, bool is_thorough) const;

  Mapper mapper_;
  Bytes file_;
  FormatMap map_;
  Norms norms_;
  double health_ = 0;
  std::vector<double> oddness_;  // of each field
};

}  // namespace scifuzz::repro
