#include "formats/fits/header.h"

#include <charconv>

#include "formats/fits/rules.h"
#include "formats/map_cursor.h"
#include "formats/tokens.h"

namespace scifuzz::fits {
namespace {

constexpr std::uint64_t keyword_size = 8;
constexpr std::uint64_t value_start = 10;

// The names of values. One that ends in n stands for the keywords with a number there.
constexpr std::string_view counts[]{"NAXIS",  "NAXISn",   "PCOUNT",  "GCOUNT",  "TFIELDS",
                                    "TBCOLn", "THEAP",    "ZNAXIS",  "ZNAXISn", "ZTILEn",
                                    "ZVALn",  "ZTILELEN", "ZPCOUNT", "BITPIX",  "ZBITPIX"};
constexpr std::string_view others[]{"XTENSION", "TFORMn",   "TDIMn",  "TDISPn",
                                    "TTYPEn",   "TNULLn",   "TSCALn", "TZEROn",
                                    "ZFORMn",   "ZCMPTYPE", "ZCTYPn", "DATASUM"};

std::string_view trimmed(std::string_view text, std::string_view blanks = " ") {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string as_listed(std::string_view keyword) {
  const std::string_view stem = keyword.substr(0, keyword.find_last_not_of("0123456789") + 1);
  return std::string(stem) + (stem == keyword ? "" : "n");
}

// Up to its comment.
std::size_t length_of_value(std::string_view rest) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at] == '\'') is_quoted = !is_quoted;
    if (rest[at] == '/' && !is_quoted) return at;
  }
  return rest.size();
}

}  // namespace

Header::Header(MapDraft& draft, std::uint64_t offset) : draft_(draft), start_(offset) {
  const std::size_t first_card = draft.map.structures.size();
  for (; offset + card_size <= draft.file.size() && draft.goes_on(); offset += card_size) {
    if (map_card(offset)) continue;
    for (std::size_t card = first_card; card + 1 < draft.map.structures.size(); ++card)
      draft.map.structures[card].removal = Removal{.list_end = offset + card_size};
    if (draft.file[offset] != 0) end_ = in_whole_blocks(offset + card_size);
    return;
  }
  draft.require_that("header.end"_rule, !draft.goes_on(), {{start_, 0}, 0, "header", "(all of it)"},
                     "END within the file");
}

// False for the last.
bool Header::map_card(std::uint64_t offset) {
  const std::string_view card = draft_.text_of({offset, card_size});
  const std::string_view keyword = trimmed(card.substr(0, keyword_size));
  Cursor cursor{draft_, "card", offset, card_size};
  const Stated name = cursor.stated("keyword", FieldKind::text, keyword_size);
  if (!draft_.require_that("card.zeros"_rule, card[0] != 0, name, "a keyword")) return false;
  if (keyword == "END") cursor.tag(Part::end);
  if (card.substr(keyword_size).starts_with('=')) {
    cursor.field("indicator", FieldKind::reserved, value_start - keyword_size);
    const std::string listed = as_listed(keyword);
    const std::string_view count = name_among(counts, listed, "");
    const Stated value = cursor.stated(count.empty() ? name_among(others, listed, "value") : count,
                                       FieldKind::text, length_of_value(card.substr(value_start)));
    cursor.tag(Part::value, count.empty() ? nullptr : &edge_numbers);
    values_.try_emplace(std::string(keyword), value);
  }
  const bool is_read = keyword == "HIERARCH" || keyword == "CONTINUE";
  cursor.field("text", is_read ? FieldKind::text : FieldKind::reserved, cursor.remaining());
  if (is_read) cursor.tag(Part::value);
  const auto is_printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  draft_.require_that("card.characters"_rule, std::ranges::all_of(card, is_printable),
                      {{offset, card_size}, 0, "card", "(all of it)"}, "printable ASCII");
  return keyword != "END";
}

Stated Header::field(const std::string& keyword) const {
  const auto found = values_.find(keyword);
  return found == values_.end() ? Stated{} : found->second;
}

std::string_view Header::text(const std::string& keyword) const {
  return trimmed(draft_.text_of(field(keyword)), " '");
}

bool Header::is_at(const std::string& keyword, std::optional<std::uint64_t> place) {
  if (!place) return static_cast<bool>(field(keyword));
  const std::uint64_t offset =
      std::min(start_ + *place * card_size, draft_.file.size() - card_size);
  return draft_.require_that("header.order"_rule, field(keyword).offset == offset + value_start,
                             {{offset, keyword_size}, 0, "card", "keyword"}, "the mandatory one");
}

Stated Header::count(const std::string& keyword, std::optional<std::uint64_t> place) {
  if (!is_at(keyword, place)) return {};
  Stated number = field(keyword);
  const std::string_view digits = trimmed(draft_.text_of(number), " +");
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number.value);
  number.is_a_number = error == std::errc{} && stop == end;
  draft_.require_that("value.count"_rule, number.is_a_number, number, "an integer of 0 or more", 1);
  return number.is_a_number ? number : Stated{};
}

std::uint64_t Header::bytes_a_pixel(const std::string& keyword,
                                    std::optional<std::uint64_t> place) {
  static const std::map<long, std::uint64_t> sizes{{8, 1},  {16, 2},  {32, 4},
                                                   {64, 8}, {-32, 4}, {-64, 8}};
  if (!is_at(keyword, place)) return 0;
  const auto found = sizes.find(std::strtol(std::string(text(keyword)).c_str(), nullptr, 10));
  draft_.require_that("value.bitpix"_rule, found != sizes.end(), field(keyword),
                      "8, 16, 32, 64, -32 or -64", 8);
  return found == sizes.end() ? 0 : found->second;
}

}  // namespace scifuzz::fits
