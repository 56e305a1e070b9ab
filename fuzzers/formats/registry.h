#pragma once

#include <span>
#include <string_view>

#include "formats/format_map.h"

namespace scifuzz {

// Each folder here defines one, as <name>_format.
struct Format {
  std::string_view name;
  bool (*recognizes)(Bytes) = nullptr;  // null for a format without a signature
  Mapper map = {};

  // Turns a well-formed file into another one, but for its checksums. It returns false, having
  // changed nothing, where it finds no way. So many mutations in a hundred are of this kind.
  bool (*remodel)(const FormatMap& map, Buffer& file, Random& random) = nullptr;
  unsigned remodelled_percent = 0;

  std::string_view extensions = {};  // with spaces between them, the usual one first
  bool follows_user_block = false;   // its signature may also stand at 512, 1024, 2048 and so on

  std::span<const Rule> rules = {};
  std::string_view builds_on = {};  // the format whose rules hold too
  bool rules_cover_values = false;  // so that no library is needed to read it all

  [[nodiscard]] std::string_view family() const { return builds_on.empty() ? name : builds_on; }
};

std::span<const Format* const> all_formats();

// For any other name, a format that maps nothing.
const Format& format_named(std::string_view name);

// Without a known name, the last format that recognizes the file: the one that builds on the other.
const Format& format_for(const char* name, Bytes file);

}  // namespace scifuzz
