#include "formats/registry.h"

#include <array>

namespace scifuzz {

// The build lists the folders in formats.inc.
#define FORMAT(name) extern const Format name##_format;
#include "formats.inc"
#undef FORMAT

std::span<const Format* const> all_formats() {
  static constexpr std::array formats{
#define FORMAT(name) &name##_format,
#include "formats.inc"
#undef FORMAT
  };
  return formats;
}

const Format& format_named(std::string_view name) {
  static constexpr Format unknown{};
  for (const Format* format : all_formats()) {
    if (format->name == name) return *format;
  }
  return unknown;
}

const Format& format_for(const char* name, Bytes file) {
  const Format* chosen = &format_named(name == nullptr ? "" : name);
  if (!chosen->name.empty()) return *chosen;
  for (const Format* format : all_formats()) {
    if (format->recognizes != nullptr && format->recognizes(file)) chosen = format;
  }
  return *chosen;
}

}  // namespace scifuzz
