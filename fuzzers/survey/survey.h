// What a file's own structures say of its losses, for `repro audit`. No library runs for it.
#pragma once

#include <functional>
#include <string>

#include "formats/format_map.h"

namespace scifuzz {

struct Sign {
  enum class Weight {
    damage,
    broken_rule,  // damage too, of which a library can often say more
    doubt,        // a sound file can show it too
  };

  Weight weight;
  std::string_view kind;
  std::string cause;  // empty where another sign says it all
  std::string object = {};
  std::uint64_t subject = unlimited;  // see MapDraft
  std::string_view command = {};      // that may mend it, with {} for the file
};
using Signs = std::vector<Sign>;

// The parts of a sparse file that take no room on the disk, and read as zeros.
class Holes {
 public:
  Holes() = default;
  explicit Holes(const std::string& path);

  [[nodiscard]] std::uint64_t bytes_in(const Range& range) const;

 private:
  std::vector<Range> holes_;
};

struct Surveyed {
  std::span<std::uint8_t> file;  // which is changed for a moment, to try another version
  Holes holes = {};
  std::function<void()> on_progress = [] {};
};

Sign cut_short(std::uint64_t size, std::uint64_t needed, std::string object = {});
Sign left_open(const std::string& evidence, std::string_view command = {});
Sign wrong_version(std::uint64_t stated, std::uint64_t right);
Sign values_in_holes(const std::string& object, std::uint64_t bytes);
Sign bytes_past_the_end(std::uint64_t bytes);
Sign not_checked(std::string_view reason);

// `object` may be empty.
Sign broken_rule(Bytes file, const Breach& breach, const std::string& object);

// One for each subject's first error. A wrong checksum says more than what follows from it.
std::vector<Breach> first_errors(const FormatMap& map);

// Whether anything but zeros follows. Tapes and images in memory are padded with those.
bool holds_data_after(const Surveyed& surveyed, std::uint64_t end);

}  // namespace scifuzz
