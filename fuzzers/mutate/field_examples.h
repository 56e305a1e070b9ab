#pragma once

#include <memory>
#include <unordered_map>

#include "base/random.h"
#include "formats/format_map.h"

namespace scifuzz {

// For each kind of field, some valid files that have it. A corpus grows around the common
// structures, and those that only one seed has would get ever fewer mutations.
class FieldExamples {
 public:
  struct Example {
    Buffer file;
    FormatMap map;
  };
  struct Choice {
    const Example& example;
    const Field& field;
  };

  void offer(Bytes file, const Mapper& mapper);

  // Each kind is as likely as any other. Valid until the next offer.
  std::optional<Choice> choose(Random& random) const;

 private:
  struct Place {
    std::shared_ptr<const Example> example;
    std::vector<std::uint32_t> fields;
  };
  struct Kind {
    std::vector<Place> places;
    std::uint64_t offers = 0;
  };

  std::vector<Kind> kinds_;
  std::unordered_map<std::size_t, std::size_t> kind_by_name_;
};

}  // namespace scifuzz
