#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "io/error.h"
#include "io/files.h"

namespace scifuzz::repro {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD, and everything outside ASCII is escaped.
inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace);
}

// A row of --json, with its line end. A byte that is not UTF-8 becomes \udcNN, from which Python's
// os.fsencode() makes that byte again.
std::string json_line_of(Json row);

// Parses an object of at most `format_version` from `path`, and returns what `convert` makes of it.
template <typename Convert>
auto parse_stored(std::string_view text, const fs::path& path, int format_version,
                  Convert convert) {
  try {
    const Json stored = Json::parse(text);
    if (const int version = stored.at("format_version"); version > format_version) {
      fail("{} has format version {}, and this scifuzz reads up to {}: upgrade it", path.string(),
           version, format_version);
    }
    return convert(stored);
  } catch (const Json::exception& error) {
    fail("{} is damaged: {}", path.string(), error.what());
  }
}

template <typename Convert>
auto read_stored(const fs::path& path, int format_version, Convert convert) {
  return parse_stored(read_text(path), path, format_version, convert);
}

}  // namespace scifuzz::repro
