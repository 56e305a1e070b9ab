#pragma once

#include "formats/hdf4/records.h"

namespace scifuzz::hdf4 {

inline constexpr std::string_view magic = "\x0e\x03\x13\x01";

inline bool is_hdf4(Bytes file) { return as_text(file).starts_with(magic); }

// The blocks of data descriptors, and the record that each descriptor points to.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

// The subject of a breach is the index of its element.
struct Contents {
  FormatMap map;
  std::vector<Element> elements = {};
  std::uint64_t needed_size = 0;  // by the descriptors
};
Contents read_contents(Bytes file, Purpose purpose, const std::function<void()>& on_progress);

}  // namespace scifuzz::hdf4
