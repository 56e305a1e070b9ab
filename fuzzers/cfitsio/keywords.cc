#include "cfitsio/reader.h"

namespace scifuzz::cfitsio {
namespace {

// Each lookup by name may go through the whole header.
constexpr int most_looked_up = 100;

// These may all fail, since a reader asks for the type that it expects.
void read_in_every_way(fitsfile* file, const char* name, bool may_be_a_number) {
  std::array<double, 2> number{};
  for (const int type : {TLOGICAL, TINT, TLONGLONG, TULONGLONG, TFLOAT, TDBLCOMPLEX}) {
    if (may_be_a_number) TRY(fits_read_key, file, type, name, number.data(), nullptr);
  }
  Text text{};
  std::array<char, FLEN_COMMENT> comment{};
  TRY(fits_read_key_str, file, name, text.data(), comment.data());
  TRY(fits_read_key_unit, file, name, comment.data());
  int length = 0;
  TRY(fits_get_key_strlen, file, name, &length);
  TRY(fits_read_string_key, file, name, 2, FLEN_VALUE - 1, text.data(), &length, comment.data());
  char* whole = nullptr;
  TRY(fits_read_key_longstr, file, name, &whole, comment.data());
  if (whole != nullptr) TRY(fits_free_memory, whole);
}

}  // namespace

void Reader::read_keywords() {
  int count = 0;
  if (!TRY(fits_get_hdrspace, file, &count, nullptr)) return outcome.count(note_failure());
  for (int number = 1; number <= count; ++number) {
    if (!budget.take_object()) return outcome.count(too_many_objects(budget));
    std::array<char, FLEN_CARD> card{};
    std::array<char, FLEN_KEYWORD> name{};
    std::array<char, FLEN_COMMENT> comment{};
    Text value{};
    outcome.count(noted(read_if(TRY(fits_read_record, file, number, card.data()))));
    // Real headers have cards that the library does not parse.
    if (!TRY(fits_read_keyn, file, number, name.data(), value.data(), comment.data())) continue;
    char type = 0;
    const bool has_only_digits = value[std::strspn(value.data(), "' +0123456789")] == '\0';
    if (number <= most_looked_up && TRY(fits_get_keytype, value.data(), &type))
      read_in_every_way(file, name.data(), type != 'C' || has_only_digits);
  }
  char* cards = nullptr;
  TRY(fits_convert_hdr2str, file, 0, nullptr, 0, &cards, &count);
  if (cards != nullptr) TRY(fits_free_memory, cards);
  std::array<LONGLONG, 3> places{};
  std::array<int, 2> verdicts{};
  if (TRY(fits_get_hduaddrll, file, places.data(), &places[1], &places[2]) &&
      as_size(places[2]) <= budget.read_limit())
    TRY(fits_verify_chksum, file, verdicts.data(), &verdicts[1]);
}

}  // namespace scifuzz::cfitsio
