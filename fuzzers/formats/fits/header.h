#pragma once

#include <map>
#include <string>

#include "formats/map_draft.h"

namespace scifuzz::fits {

inline constexpr std::uint64_t card_size = 80;
inline constexpr std::uint64_t block_size = 2880;

inline std::uint64_t in_whole_blocks(std::uint64_t size) {
  return saturating_add(size, block_size - 1) / block_size * block_size;
}

// The roles of fields.
enum class Part { value = 1, end };

// Maps the cards of one header, and gives their values. A keyword that is not there is false.
class Header {
 public:
  Header(MapDraft& draft, std::uint64_t offset);

  // With its padding. Zero where it has no END.
  [[nodiscard]] std::uint64_t end() const { return end_; }

  [[nodiscard]] Stated field(const std::string& keyword) const;
  // Without quotes, and the blanks around it.
  [[nodiscard]] std::string_view text(const std::string& keyword) const;
  // These also check their rules. `place` is that of a mandatory keyword, from 0.
  Stated count(const std::string& keyword, std::optional<std::uint64_t> place = {});
  std::uint64_t bytes_a_pixel(const std::string& keyword, std::optional<std::uint64_t> place = {});

 private:
  bool map_card(std::uint64_t offset);
  bool is_at(const std::string& keyword, std::optional<std::uint64_t> place);

  MapDraft& draft_;
  std::uint64_t start_;
  std::uint64_t end_ = 0;
  std::map<std::string, Stated, std::less<>> values_;
};

// The columns, heap and tiles of the table whose data are `data`.
void map_table(MapDraft& draft, Header& header, const Range& data);

}  // namespace scifuzz::fits
