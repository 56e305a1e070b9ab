#include "formats/fits/header.h"
#include "formats/fits/map.h"
#include "formats/tokens.h"

namespace scifuzz::fits {
namespace {

using Words = std::vector<std::string_view>;

std::string other_value(std::string_view name, std::string_view current, Random& random) {
  static const Words letters{"L", "X", "B", "I", "J", "K", "A", "E", "D", "C", "M", "F", "G", "Z"};
  static const Words methods{"RICE_1", "GZIP_1", "GZIP_2", "PLIO_1", "HCOMPRESS_1", "NOCOMPRESS"};
  static const Words pixels{"8", "16", "32", "64", "-32", "-64"};
  static const Words any{"T",      "F",      "",    "''",   "0.0", "1E308",
                         "1D-400", "(1, 2)", "'&'", "'a''", "-0"};
  current.remove_prefix(std::min(current.find_first_not_of(" '"), current.size()));
  const auto number = [&] { return other_number(current, random); };
  const std::string letter{random.pick(letters)};
  if (random.below(8) == 0) return std::string(random.pick(any));
  if (random.below(12) == 0)
    return '\'' + std::string(random.below(69), "a9 '."[random.below(5)]) + '\'';
  if (name.ends_with("BITPIX")) return std::string(random.pick(pixels));
  if (name == "ZCMPTYPE" || name == "ZCTYPn")
    return '\'' + std::string(random.pick(methods)) + '\'';
  if (name == "TDIMn") return "'(" + number() + ',' + number() + ")'";
  if (!name.ends_with("FORMn") && name != "TDISPn") return number();
  const std::array forms{
      number() + letter,         letter + number(), letter + number() + '.' + number(),
      number() + 'A' + number(), "1P" + letter,     "1Q" + letter + '(' + number() + ')'};
  return '\'' + forms[random.below(forms.size())] + '\'';
}

// Before END, which moves into its block's padding.
bool add_card(const Field& end, Buffer& file, Random& random) {
  static const Words keywords{"TSCALn", "TZEROn", "TNULLn", "TDIMn",  "TDISPn", "TFORMn", "THEAP",
                              "BLANK",  "BSCALE", "BZERO",  "ZBLANK", "ZSCALE", "ZTILEn", "ZVALn"};
  if ((end.offset + card_size) % block_size == 0 || end.offset + 2 * card_size > file.size())
    return false;
  const std::string_view name = random.pick(keywords);
  std::string cards{name};
  if (name.ends_with('n')) cards.back() = static_cast<char>('1' + random.below(3));
  cards.resize(8, ' ');
  (cards += "= " + other_value(name, {}, random)).resize(card_size, ' ');
  replace_token(file, {end.offset, 2 * card_size}, cards + "END");
  return true;
}

}  // namespace

bool remodel(const FormatMap& map, Buffer& file, Random& random) {
  std::vector<const Field*> parts;
  for (const Field& field : map.fields) {
    if (field.role != Role{}) parts.push_back(&field);
  }
  if (parts.empty()) return false;
  const Field& field = *random.pick(parts);
  if (field.role == Part::end) return add_card(field, file, random);
  // It may take the room of its comment, but no other card may move.
  const Range room{field.offset, card_size - field.offset % card_size};
  const std::string value =
      other_value(field.name, as_text(file).substr(room.offset, room.size), random);
  replace_token(file, room, std::string_view{value}.substr(0, room.size));
  return true;
}

}  // namespace scifuzz::fits
