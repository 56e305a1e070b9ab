#pragma once

#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>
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

// The members of a stored object, so that one list of them serves to read and to write it. A type
// has that list in a function `list_members(Members&, Type&)`.
class Members {
 public:
  explicit Members(const Json* stored = nullptr) : stored_(stored) {}

  template <typename Value>
  Members& operator()(const char* key, Value& value) {
    if (stored_ != nullptr) stored_->at(key).get_to(value);
    if (stored_ == nullptr) written[key] = value;
    return *this;
  }

  template <typename Value>
  Members& operator()(const char* key, std::optional<Value>& value) {
    if (stored_ != nullptr && stored_->contains(key)) value.emplace();
    return value ? (*this)(key, *value) : *this;
  }

  Members& operator()(const char* key, std::chrono::duration<double>& time) {
    double seconds = time.count();
    (*this)(key, seconds);
    time = std::chrono::duration<double>{seconds};
    return *this;
  }

  // For one that an earlier release did not write.
  template <typename Value>
  Members& if_stored(const char* key, Value& value) {
    return stored_ == nullptr || stored_->contains(key) ? (*this)(key, value) : *this;
  }

  // Likewise, where its absence stands for `earlier`.
  template <typename Value>
  Members& if_stored(const char* key, Value& value, const Value& earlier) {
    if (stored_ != nullptr) value = earlier;
    return if_stored(key, value);
  }

  Json written = Json::object();

 private:
  const Json* stored_;
};

template <typename Type>
concept HasMembers = requires(Members& members, Type& value) {
  list_members(members, value);
};

template <HasMembers Type>
void to_json(Json& stored, Type value) {
  Members members;
  list_members(members, value);
  stored = std::move(members.written);
}

template <HasMembers Type>
void from_json(const Json& stored, Type& value) {
  Members members{&stored};
  list_members(members, value);
}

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
