#include "formats/matrix_market/content.h"

#include <strings.h>

#include <charconv>

#include "formats/matrix_market/rules.h"

namespace scifuzz::matrix_market {
namespace {

constexpr std::size_t most_places = 4'000'000;

bool take(std::string_view& text, std::string_view letters) {
  const bool is_there = !text.empty() && letters.find(text[0]) != letters.npos;
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

bool take_digits(std::string_view& text) {
  const auto* end = std::find_if(text.begin(), text.end(),
                                 [](char letter) { return letter < '0' || letter > '9'; });
  const auto digits = static_cast<std::size_t>(end - text.begin());
  text.remove_prefix(digits);
  return digits != 0;
}

}  // namespace

bool is_word(std::string_view text, std::string_view word) {
  return text.size() == word.size() && strncasecmp(text.data(), word.data(), word.size()) == 0;
}

void Content::banner(const Line& line) {
  const Rule& rule = "banner.words"_rule;
  last_header_ = line.whole;
  is_sound_ = draft_.require_that("banner.complete"_rule, line.tokens.size() == 5 && !line.has_more,
                                  line.whole, "five words");
  const auto choice = [&](std::size_t index, std::initializer_list<std::string_view> words,
                          std::string_view wanted) {
    if (index >= line.tokens.size()) return 0;
    const auto* found = std::find_if(words.begin(), words.end(), [&](std::string_view word) {
      return is_word(draft_.text_of(line.tokens[index]), word);
    });
    is_sound_ =
        draft_.require_that(rule, found != words.end(), line.tokens[index], wanted) && is_sound_;
    return found == words.end() ? 0 : static_cast<int>(found - words.begin());
  };
  choice(0, {"%%MatrixMarket"}, "%%MatrixMarket");
  choice(1, {"matrix"}, "matrix");
  is_an_array_ = choice(2, {"coordinate", "array"}, "coordinate or array") == 1;
  field_ = static_cast<Field>(
      choice(3, {"real", "integer", "complex", "pattern"}, "real, integer, complex or pattern"));
  symmetry_ =
      static_cast<Symmetry>(choice(4, {"general", "symmetric", "skew-symmetric", "hermitian"},
                                   "general, symmetric, skew-symmetric or hermitian"));
  const bool is_meaningful = (symmetry_ != hermitian || field_ == complex) &&
                             (field_ != pattern || (!is_an_array_ && symmetry_ != skew));
  is_sound_ =
      is_sound_ && draft_.require_that("banner.combination"_rule, is_meaningful, line.tokens[3],
                                       "one that suits the format and the symmetry");
}

Stated Content::natural(Stated token) const {
  std::string_view text = draft_.text_of(token);
  take(text, "+");
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), token.value);
  token.is_a_number = true;
  return error == std::errc{} && end == text.data() + text.size() ? token : Stated{};
}

void Content::sizes(const Line& line) {
  if (!is_sound_ || !draft_.checks_rules()) return;
  const Rule& rule = "size.line"_rule;
  is_sound_ = draft_.require_that(rule, line.tokens.size() == (is_an_array_ ? 2 : 3), line.whole,
                                  is_an_array_ ? "two numbers" : "three numbers") &&
              draft_.require_that(rule, !line.has_more, line.whole, "three numbers");
  for (const Stated& token : line.tokens)
    is_sound_ = is_sound_ && draft_.require_that(rule, static_cast<bool>(natural(token)), token,
                                                 "an integer of 0 or more");
  if (!is_sound_) return;
  rows_ = natural(line.tokens[0]);
  columns_ = natural(line.tokens[1]);
  stated_entries_ = natural(line.tokens.back());
  is_sound_ = symmetry_ == general || draft_.require_equal("size.square"_rule, columns_, rows_);
  const std::uint64_t cells = saturating_multiply(rows_.value, columns_.value);
  const std::uint64_t below = (cells - rows_.value) / 2;
  expected_ = !is_an_array_          ? stated_entries_.value
              : symmetry_ == general ? cells
              : symmetry_ == skew    ? below
                                     : below + rows_.value;
}

bool Content::is_a_value(std::string_view text) const {
  take(text, "+-");
  if (field_ == integer) return take_digits(text) && text.empty();
  if (is_word(text, "inf") || is_word(text, "infinity") || is_word(text, "nan")) return true;
  const bool has_whole_part = take_digits(text);
  const bool has_fraction = take(text, ".") && take_digits(text);
  if (!has_whole_part && !has_fraction) return false;
  if (!take(text, "eE")) return text.empty();
  take(text, "+-");
  return take_digits(text) && text.empty();
}

void Content::entry(const Line& line) {
  if (!is_sound_ || !draft_.checks_rules()) return;
  draft_.subject = entries_++;
  const std::size_t indices = is_an_array_ ? 0 : 2;
  const std::size_t values = field_ == pattern ? 0 : field_ == complex ? 2 : 1;
  if (!draft_.require_that("entry.tokens"_rule,
                           line.tokens.size() == indices + values && !line.has_more, line.whole,
                           "as many numbers as the banner calls for"))
    return;
  for (const Stated& token : std::span{line.tokens}.subspan(indices)) {
    draft_.require_that("entry.value"_rule, is_a_value(draft_.text_of(token)), token,
                        field_ == integer ? "an integer" : "a decimal number");
  }
  if (!is_an_array_) place(line);
}

void Content::place(const Line& line) {
  const Stated row = natural(line.tokens[0]);
  const Stated column = natural(line.tokens[1]);
  const auto is_within = [&](const Stated& token, const Stated& index, const Stated& dimension) {
    return draft_.require_that("entry.index"_rule, static_cast<bool>(index), token,
                               "a positive integer") &&
           draft_.require("entry.index"_rule, index, 1, dimension.value);
  };
  if (!is_within(line.tokens[0], row, rows_) || !is_within(line.tokens[1], column, columns_))
    return;
  draft_.require_that("entry.diagonal"_rule, symmetry_ != skew || row.value != column.value, column,
                      "another than the row");
  if (symmetry_ != general) draft_.require("entry.triangle"_rule, column, 1, row.value);
  const Place own = symmetry_ == general ? Place{row.value, column.value}
                                         : Place{std::max(row.value, column.value),
                                                 std::min(row.value, column.value)};
  is_by_row_ = is_by_row_ && latest_ < own;
  is_by_column_ =
      is_by_column_ && Place{latest_.second, latest_.first} < Place{own.second, own.first};
  latest_ = own;
  if (places_.size() < most_places) places_.emplace_back(own, row.offset);
}

void Content::end() {
  if (!is_sound_ || !draft_.checks_rules() ||
      !draft_.require_that("size.line"_rule, static_cast<bool>(rows_), last_header_,
                           "a size line after it"))
    return;
  is_an_array_ ? draft_.require_that("entry.count"_rule, entries_ == expected_, rows_,
                                     "a size that has as many entries as follow")
               : draft_.require("entry.count"_rule, stated_entries_, entries_);
  if (is_by_row_ || is_by_column_) return;
  if (entries_ > most_places)
    draft_.leave_unchecked("it has over 4 million entries in no order, which may repeat");
  std::sort(places_.begin(), places_.end());
  for (std::size_t index = 1; index < places_.size(); ++index) {
    const auto& [own, offset] = places_[index];
    draft_.require_that("entry.unique"_rule, own != places_[index - 1].first,
                        {{offset, 1}, own.first, "entry", "row", true},
                        "a place that no other entry has");
  }
}

}  // namespace scifuzz::matrix_market
