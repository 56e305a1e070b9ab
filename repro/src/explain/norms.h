#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "formats/format_map.h"
#include "io/files.h"

namespace scifuzz::repro {

// The values that each kind of field has in valid files. A damaged field tends to stand out against
// them, and to make the fields after it do so too.
class Norms {
 public:
  Norms(Mapper mapper, const std::vector<fs::path>& valid_files);

  // Adds what the file has more than once, since one damaged field is not repeated.
  void learn_repeats(const FormatMap& map, Bytes file);

  // For each field: about zero where it is usual, and ten or more where it breaks a rule.
  [[nodiscard]] std::vector<double> oddness(const FormatMap& map, Bytes file) const;

  // Higher for a file of which more can be parsed, and less is odd.
  [[nodiscard]] double health(const FormatMap& map, Bytes file) const;

  // The commonest first.
  [[nodiscard]] std::vector<std::uint64_t> usual_values(const FormatMap& map,
                                                        const Field& field) const;

 private:
  struct Kind {
    std::map<std::uint64_t, unsigned> counts;  // by value
    unsigned total = 0;
    int widest = 0;  // in bits, but for a value of all ones
  };

  void learn(const FormatMap& map, Bytes file, unsigned least_count);

  std::unordered_map<std::size_t, Kind> kinds_;  // by the names of structure and field
  std::unordered_set<std::size_t> neighbours_;   // a field's kind and value, and those before it
};

}  // namespace scifuzz::repro
