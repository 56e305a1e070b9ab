#include "formats/matrix_market/map.h"

#include <utility>

#include "formats/map_cursor.h"
#include "formats/matrix_market/content.h"
#include "formats/matrix_market/rules.h"
#include "formats/tokens.h"

namespace scifuzz::matrix_market {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view spaces = " \t\r\n";

struct Slot {
  std::string_view name;
  Role role = {};
};
using Slots = std::initializer_list<Slot>;

bool starts_with_word(std::string_view text, std::string_view word) {
  return is_word(text.substr(0, word.size()), word);
}

std::size_t length_of(std::string_view text, std::size_t found) {
  return std::min(found, text.size());
}

class Parser {
 public:
  Parser(Bytes file, Purpose purpose) : draft_(file, purpose), content_(draft_) {
    draft_.map.resize = write_number;
  }

  Checked check(const std::function<void()>& on_progress) && {
    draft_.on_progress = on_progress;
    return {parse(), content_.entries(), content_.expected_entries()};
  }

  FormatMap parse() {
    const std::string_view text = as_text(draft_.file);
    for (; start_ < text.size() && draft_.goes_on(); start_ += line_.size()) {
      line_ = text.substr(start_, length_of(text, text.find('\n', start_)) + 1 - start_);
      parse_line();
    }
    if (draft_.goes_on()) content_.end();
    // Even a number that has lost its last digit still reads, so only the line's end may go.
    if (const std::size_t last = text.find_last_not_of(spaces);
        last != text.npos && draft_.lists_fields()) {
      for (std::size_t end = last + 1; end < text.size(); ++end)
        draft_.map.valid_ends.push_back(end);
    }
    return draft_.finish();
  }

 private:
  void parse_line() {
    using enum Token;
    const std::size_t first = line_.find_first_not_of(spaces);
    const Stated whole{{start_, line_.size()}, 0, "line", "text"};
    draft_.require_that(
        "line.length"_rule,
        line_.find_first_of("\r\n", 0) <= longest_line || line_.size() <= longest_line, whole,
        "a shorter one");
    if (first != line_.npos && !std::exchange(has_banner_, true)) {
      draft_.require_that("banner.start"_rule, start_ + first == 0, whole, "nothing before it");
      content_.banner(tokens("banner", {{"signature"},
                                        {"object"},
                                        {"format", format},
                                        {"field", field},
                                        {"symmetry", symmetry}}));
    } else if (first == line_.npos || line_[first] == '%') {
      draft_.require_that("comment.place"_rule, !has_sizes_ || first == line_.npos, whole,
                          "an entry");
      if (starts_with_word(line_, "%%GraphBLAS")) {
        tokens("type line", {{"signature"}, {"keyword"}, {"type", type}});
      } else {
        Cursor{draft_, "comment", start_}.field("text", FieldKind::text, line_.size());
      }
    } else if (!std::exchange(has_sizes_, true)) {
      content_.sizes(
          tokens("size line", {{"rows", count}, {"columns", count}, {"entries", count}}));
    } else if (content_.is_an_array()) {
      content_.entry(tokens("entry", {{"value", value}, {"imaginary part", value}}));
    } else {
      content_.entry(
          tokens("entry",
                 {{"row", count}, {"column", count}, {"value", value}, {"imaginary part", value}}));
    }
  }

  const Line& tokens(std::string_view structure, Slots slots) {
    Cursor cursor{draft_, structure, start_, line_.size()};
    std::string_view rest = line_;
    const auto take = [&](std::string_view name, FieldKind kind, std::size_t size) {
      rest.remove_prefix(size);
      return size == 0 ? Stated{} : cursor.stated(name, kind, size);
    };
    found_.whole = {{start_, line_.size()}, 0, structure, "(all of it)"};
    found_.tokens.clear();
    take("indent", FieldKind::reserved, length_of(rest, rest.find_first_not_of(blanks)));
    for (const Slot& slot : slots) {
      const std::size_t end = length_of(rest, rest.find_first_of(spaces));
      if (end == 0) break;
      // The last blank divides it from the next token.
      const std::size_t next = length_of(rest, rest.find_first_not_of(blanks, end));
      const std::size_t divider = next > end ? 1 : 0;
      const bool is_signature = &slot == slots.begin() && rest[0] == '%';
      Stated token =
          take(slot.name, is_signature ? FieldKind::signature : FieldKind::text, next - divider);
      cursor.tag(slot.role, slot.role == Token::count ? &edge_numbers : nullptr);
      token.size = std::min(token.size, end);
      found_.tokens.push_back(token);
      take("blank", FieldKind::reserved, divider);
    }
    found_.has_more = rest.find_first_not_of(spaces) != rest.npos;
    take("line end", FieldKind::reserved, rest.size());
    return found_;
  }

  MapDraft draft_;
  Content content_;
  std::size_t start_ = 0;
  std::string_view line_;
  Line found_;
  bool has_banner_ = false;
  bool has_sizes_ = false;
};

}  // namespace

bool has_banner(Bytes file) {
  const std::string_view start = as_text(file).substr(0, longest_line);
  return starts_with_word(start.substr(length_of(start, start.find_first_not_of(spaces))),
                          "%%MatrixMarket");
}

FormatMap map_file(Bytes file, Purpose purpose) {
  return has_banner(file) ? Parser{file, purpose}.parse() : FormatMap{};
}

Checked check_file(Bytes file, const std::function<void()>& on_progress) {
  return Parser{file, Purpose::validating}.check(on_progress);
}

}  // namespace scifuzz::matrix_market
