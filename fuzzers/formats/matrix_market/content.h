#pragma once

#include "formats/map_draft.h"

namespace scifuzz::matrix_market {

inline constexpr std::size_t longest_line = 1024;

// In any letter case.
bool is_word(std::string_view text, std::string_view word);

struct Line {
  Stated whole;
  std::vector<Stated> tokens;
  bool has_more = false;  // than any such line may have
};

// Checks what the lines of a file say, as they come.
class Content {
 public:
  explicit Content(MapDraft& draft) : draft_(draft) {}

  void banner(const Line& line);
  void sizes(const Line& line);
  void entry(const Line& line);
  void end();

  [[nodiscard]] bool is_an_array() const { return is_an_array_; }
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  [[nodiscard]] std::uint64_t expected_entries() const { return expected_; }

 private:
  enum Field { real, integer, complex, pattern };
  enum Symmetry { general, symmetric, skew, hermitian };
  using Place = std::pair<std::uint64_t, std::uint64_t>;

  // False for what is no such integer.
  [[nodiscard]] Stated natural(Stated token) const;
  [[nodiscard]] bool is_a_value(std::string_view text) const;
  void place(const Line& line);

  MapDraft& draft_;
  bool is_sound_ = true;  // so far; the rest depends on the banner and the sizes
  bool is_an_array_ = false;
  Field field_ = real;
  Symmetry symmetry_ = general;
  Stated last_header_;
  Stated rows_, columns_, stated_entries_;
  std::uint64_t expected_ = 0;
  std::uint64_t entries_ = 0;

  // Entries in either order are distinct without being kept.
  Place latest_;
  bool is_by_row_ = true;
  bool is_by_column_ = true;
  std::vector<std::pair<Place, std::uint64_t>> places_;  // with their offsets
};

}  // namespace scifuzz::matrix_market
