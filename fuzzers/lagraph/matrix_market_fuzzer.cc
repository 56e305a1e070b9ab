// Property: LAGraph_MMRead refuses a Matrix Market file that breaks a rule. Of one that breaks
// none it gives a valid matrix that is safe to use, and that comes back equal when it is written
// and read again.
#include "formats/matrix_market/map.h"
#include "formats/matrix_market/rules.h"
#include "graphblas/exercise.h"
#include "lagraph/equality.h"
#include "lagraph/readers.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"
#include "validate/validation.h"

namespace scifuzz {
namespace {

using matrix_market::operator""_rule;

// For a report's program, which must read what the library at hand has written.
constexpr const char* writing_and_reading_in_c = R"(FILE* written = tmpfile();
  GrB_Matrix again = NULL;
  bool is_equal = false;
  LAGraph_MMWrite($, written, NULL, NULL);
  rewind(written);
  if (LAGraph_MMRead(&again, written, NULL) >= 0) LAGraph_Matrix_IsEqual(&is_equal, $, again, NULL);
  if (!is_equal) puts("written and read again, the matrix is wrong"), exit(1))";

void write_and_read_again(GrB_Matrix matrix) try {
  record::add_check(writing_and_reading_in_c, matrix);
  lagraph::require_equal(matrix, *lagraph::read_market(lagraph::write_market(matrix)),
                         "LAGraph: writing and reading a Matrix Market file gives");
} catch (const Refusal& refusal) {
  const std::string signature = "LAGraph: a Matrix Market file cannot be written and read again";
  if (is_wanted(signature)) report_wrong_value(signature, refusal.what());
}

// Those of a file to which the format's rules alone apply. LAGraph's own comment line chooses
// another type, and its numbers have 64 bits.
std::optional<std::vector<Breach>> breaches_in(Bytes file) {
  constexpr std::size_t digits_beyond_its_limits = 19;
  std::size_t digits = 0;
  for (const char letter : as_text(file)) {
    digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
    if (digits == digits_beyond_its_limits) return {};
  }
  Validation found = validate(file, format_named("matrix_market"));
  const bool is_extended =
      as_text(file).find("%%", as_text(file).find("%%") + 1) != std::string_view::npos;
  if (!found.unchecked.empty() || is_extended || !lagraph::supports_market(file)) return {};
  return std::move(found.breaches);
}

void judge_acceptance(Bytes file) {
  for (const Breach& breach : breaches_in(file).value_or(std::vector<Breach>{})) {
    if (!breach.rule->is_an_error()) continue;
    const std::string signature =
        "LAGraph: a Matrix Market file is accepted that breaks " + std::string(breach.rule->id);
    // It documents a default for each word that a banner lacks.
    const bool is_documented = breach.rule == &"banner.complete"_rule;
    if (!is_documented && is_wanted(signature))
      report_wrong_value(signature, std::string(breach.rule->says));
  }
}

void judge_refusal(Bytes file, const Refusal& refusal) {
  const std::optional<std::vector<Breach>> breaches = breaches_in(file);
  if (!breaches || !breaches->empty()) return;
  const FormatMap map = matrix_market::map_file(file);
  std::string signature = "LAGraph: a valid Matrix Market file is refused:";
  for (const auto token : {matrix_market::Token::format, matrix_market::Token::symmetry}) {
    const Field* word = map.field_for(token);
    signature += ' ';
    for (const char letter : as_text(file).substr(word->offset, word->size)) {
      if (letter > ' ') signature += static_cast<char>(std::tolower(letter));
    }
  }
  if (is_wanted(signature)) report_wrong_value(signature, refusal.what());
}

}  // namespace
}  // namespace scifuzz

SCIFUZZ_TARGET(Bytes input) try {
  graphblas::Matrix matrix;
  try {
    matrix = lagraph::read_market(input);
  } catch (const Refusal& refusal) {
    judge_refusal(input, refusal);
    throw;
  }
  graphblas::validate(*matrix);
  write_and_read_again(*matrix);
  const Outcome outcome = graphblas::exercise(*matrix);
  judge_acceptance(input);
  return outcome;
} catch (const Refusal& refusal) {
  return rejected_because(refusal.what());
}
