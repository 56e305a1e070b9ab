// A witness is a file that the library reads wrongly, followed by lines of text: the read, and the
// values that it should give. Readers ignore what follows a file, so it opens in ncdump or h5dump
// as it is. docs/stored-formats.md describes the layout.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/bytes.h"
#include "base/strips.h"

namespace scifuzz {

// Each step of a recipe has bytes of its own, so that changing or deleting one leaves the others.
inline constexpr std::size_t recipe_step_size = 64;

// A recipe whose first step ends in this is *extended*: it chooses among more types and steps. The
// others mean what they did when they were stored.
inline constexpr std::string_view extended_recipe_mark = "more";
// With this instead, it writes a store of many members, where its library has such a kind of file.
inline constexpr std::string_view store_recipe_mark = "zarr";

struct Witness {
  Buffer file = {};
  std::map<std::string, std::string> notes = {};

  // These throw for a note that is missing or malformed.
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] Extents numbers(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> lines(const std::string& key) const;

  // The bytes from which the generator of the time made the file.
  [[nodiscard]] Buffer recipe() const;
  void set_recipe(Bytes recipe);

  bool operator==(const Witness&) const = default;
};

// In a round trip's transcript: voids all that came before.
inline constexpr std::string_view restart_heading = "// Start again.";
// Starts a step that stands by itself. Only the last such step is part of the program.
inline constexpr std::string_view read_heading = "// Read it back.";

// Whether the content ends as a witness does.
bool is_witness(Bytes content);

// Throws for one that is damaged, or newer than this program.
Witness parse_witness(Bytes content);
Buffer serialize(const Witness& witness);

}  // namespace scifuzz
