#include "formats/matrix_market/map.h"

#include <strings.h>

#include <utility>

#include "formats/map_cursor.h"
#include "formats/tokens.h"

namespace scifuzz::matrix_market {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr std::string_view blanks = " \t";
constexpr std::string_view spaces = " \t\r\n";

bool starts_with_word(std::string_view text, std::string_view word) {
  return text.size() >= word.size() && strncasecmp(text.data(), word.data(), word.size()) == 0;
}

std::size_t length_of(std::string_view text, std::size_t found) {
  return std::min(found, text.size());
}

class Parser {
 public:
  explicit Parser(Bytes file) : draft_(file) {
    draft_.map.resize = write_number;
    draft_.map.sizes_to_try = [](const FormatMap& /*map*/, const Field& field) {
      return holds_a_count(field) ? edge_numbers() : std::vector<std::uint64_t>{};
    };
  }

  FormatMap parse() && {
    const std::string_view text = as_text(draft_.file);
    bool has_sizes = false;
    for (; start_ < text.size() && draft_.fields_left > 0; start_ += line_.size()) {
      line_ = text.substr(start_, length_of(text, text.find('\n', start_)) + 1 - start_);
      if (start_ == 0) {
        tokens("banner", {"signature", "object", "format", "field", "symmetry"});
      } else if (starts_with_word(line_, "%%GraphBLAS")) {
        tokens("type line", {"signature", "keyword", "type"});
      } else if (line_[0] == '%' || line_.find_first_not_of(spaces) == line_.npos) {
        Cursor{draft_, "comment", start_}.field("text", FieldKind::text, line_.size());
      } else if (!std::exchange(has_sizes, true)) {
        tokens("size line", {"rows", "columns", "entries"});
      } else {
        tokens("entry", is_array_ ? Names{"value"} : Names{"row", "column", "value"});
      }
    }
    // Even a number that has lost its last digit still reads, so only the line's end may go.
    if (const std::size_t last = text.find_last_not_of(spaces); last != text.npos) {
      for (std::size_t end = last + 1; end < text.size(); ++end)
        draft_.map.valid_ends.push_back(end);
    }
    return std::move(draft_.map);
  }

 private:
  void tokens(std::string_view structure, Names names) {
    Cursor cursor{draft_, structure, start_, line_.size()};
    std::string_view rest = line_;
    const auto take = [&](std::string_view name, FieldKind kind, std::size_t size) {
      cursor.field(name, kind, size);
      rest.remove_prefix(size);
    };
    take("indent", FieldKind::reserved, length_of(rest, rest.find_first_not_of(blanks)));
    for (const std::string_view name : names) {
      if (name == "format") is_array_ = starts_with_word(rest, "array");
      const std::size_t end = length_of(rest, rest.find_first_of(spaces));
      // The last blank divides it from the next token.
      const std::size_t next = length_of(rest, rest.find_first_not_of(blanks, end));
      const std::size_t divider = next > end ? 1 : 0;
      take(name, name == "signature" ? FieldKind::signature : FieldKind::text, next - divider);
      take("blank", FieldKind::reserved, divider);
    }
    take("line end", FieldKind::reserved, rest.size());
  }

  MapDraft draft_;
  std::size_t start_ = 0;
  std::string_view line_;
  bool is_array_ = false;
};

}  // namespace

bool has_banner(Bytes file) { return starts_with_word(as_text(file), "%%MatrixMarket"); }

bool holds_a_count(const Field& field) {
  return field.name.starts_with("row") || field.name.starts_with("column") ||
         field.name == "entries";
}

FormatMap map_file(Bytes file) { return has_banner(file) ? Parser{file}.parse() : FormatMap{}; }

}  // namespace scifuzz::matrix_market
