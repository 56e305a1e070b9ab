#include "formats/matrix_market/remodel.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "formats/matrix_market/content.h"
#include "formats/matrix_market/map.h"
#include "formats/tokens.h"

namespace scifuzz::matrix_market {
namespace {

bool change_token(const Field& field, Buffer& file, Random& random) {
  static const std::map<Token, std::vector<std::string_view>> words{
      {Token::format, {"coordinate", "array"}},
      {Token::field, {"real", "integer", "pattern", "complex"}},
      {Token::symmetry, {"general", "symmetric", "skew-symmetric", "hermitian"}},
      {Token::type,
       {"bool", "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t",
        "uint64_t", "float", "double", "float complex"}},
      {Token::value,
       {"0", "1", "-1", "-0", ".5", "1e-320", "1e39", "1e309", "inf", "-inf", "nan", "0x1p-3",
        "-128", "-2147483648", "-9223372036854775808", "0.30000000000000004"}}};
  if (field.role == Token::count || (field.role == Token::value && random.below(3) == 0)) {
    replace_token(file, field,
                  other_number(as_text(file).substr(field.offset, field.size), random));
    return true;
  }
  const auto choices = words.find(Token{field.role.number});
  if (choices != words.end()) replace_token(file, field, random.pick(choices->second));
  return choices != words.end();
}

void change_line(const Structure& line, Buffer& file, Random& random) {
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(line.offset);
  const auto end = start + static_cast<std::ptrdiff_t>(line.size);
  std::string text(start, end);
  switch (random.below(7)) {
    case 0: text.clear(); break;
    case 1: text += text; break;
    case 2: text.insert(text.size() - 1, "\r"); break;
    case 3: text.insert(0, random.below(2) == 0 ? "% a comment\n" : "\n"); break;
    case 4: text += "%%GraphBLAS type double\n"; break;
    case 5:
      text.insert(random.below(text.size()), longest_line - 8 + random.below(24),
                  random.below(2) == 0 ? ' ' : '0');
      break;
    default:
      std::transform(text.begin(), text.end(), text.begin(),
                     [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
  }
  file.insert(file.erase(start, end), text.begin(), text.end());
}

}  // namespace

bool remodel(const FormatMap& map, Buffer& file, Random& random) {
  if (map.fields.empty()) return false;
  if (random.below(8) != 0) return change_token(random.pick(map.fields), file, random);
  change_line(random.pick(map.structures), file, random);
  return true;
}

}  // namespace scifuzz::matrix_market
