#include "generate/conformance/example.h"
#include "generate/output.h"

namespace scifuzz::seeds {
namespace {

void write(const std::string& feature, const std::string& about, const std::string& text,
           const Extents& shape, const List& entries) {
  write_seed("./" + feature + ".mtx", Buffer(text.begin(), text.end()));
  save_expectation(feature, about,
                   {{"/", {{"shape", shape}, {"entries", static_cast<const Json&>(entries)}}}});
}

std::string file(const std::string& kind, const std::string& rest) {
  return "%%MatrixMarket matrix " + kind + '\n' + rest;
}

void write_kinds() {
  const auto with = [](const std::string& kind, const std::string& rest, const Extents& shape,
                       const List& entries) {
    std::string feature = kind;
    std::replace_if(
        feature.begin(), feature.end(), [](char letter) { return letter == ' ' || letter == '-'; },
        '_');
    write(feature, kind, file(kind, rest), shape, entries);
  };
  with("coordinate real general", "2 3 2\n2 1 1.5\n1 3 -2.25\n", {2, 3}, "[0,2,-2.25], [1,0,1.5]");
  with("coordinate integer general", "2 3 2\n2 1 7\n1 3 -9\n", {2, 3}, "[0,2,-9], [1,0,7]");
  with("coordinate pattern general", "2 3 2\n2 1\n1 3\n", {2, 3}, "[0,2,1], [1,0,1]");
  with("coordinate complex general", "2 3 1\n2 1 1.5 -2\n", {2, 3}, "[1,0,[1.5,-2]]");
  with("coordinate real symmetric", "2 2 2\n1 1 4\n2 1 1.5\n", {2, 2},
       "[0,0,4], [0,1,1.5], [1,0,1.5]");
  with("coordinate pattern symmetric", "2 2 1\n2 1\n", {2, 2}, "[0,1,1], [1,0,1]");
  with("coordinate real skew-symmetric", "2 2 1\n2 1 1.5\n", {2, 2}, "[0,1,-1.5], [1,0,1.5]");
  with("coordinate complex hermitian", "2 2 1\n2 1 1.5 2\n", {2, 2},
       "[0,1,[1.5,-2]], [1,0,[1.5,2]]");
  with("array real general", "2 2\n1.5\n2\n3\n4\n", {2, 2}, "[0,0,1.5], [0,1,3], [1,0,2], [1,1,4]");
  with("array integer symmetric", "2 2\n1\n2\n3\n", {2, 2}, "[0,0,1], [0,1,2], [1,0,2], [1,1,3]");
  with("array real skew-symmetric", "2 2\n1.5\n", {2, 2}, "[0,1,-1.5], [1,0,1.5]");
  with("array complex general", "1 2\n1 2\n3 4\n", {1, 2}, "[0,0,[1,2]], [0,1,[3,4]]");
}

void write_spellings() {
  const std::string real = "coordinate real general";
  const auto with = [](const std::string& feature, const std::string& about,
                       const std::string& text) {
    write("text_" + feature, about, text, {2, 2}, "[0,0,150], [1,1,-0.25]");
  };
  with("comments", "comments and blank lines",
       file(real, "% one\n%\n\n2 2 2\n1 1 150\n\n2 2 -0.25\n\n"));
  with("crlf", "lines that end as on Windows",
       "%%MatrixMarket matrix " + real + "\r\n2 2 2\r\n1 1 150\r\n2 2 -0.25\r\n");
  with("letter_case", "keywords in capitals",
       file("COORDINATE Real GENERAL", "2 2 2\n1 1 150\n2 2 -0.25\n"));
  with("blanks", "runs of spaces and tabs", file(real, "  2  2\t2\n 1\t1   150 \n2 2 -0.25\n"));
  with("no_last_line_end", "the last line has no end", file(real, "2 2 2\n1 1 150\n2 2 -0.25"));
  with("numbers", "exponents, and a point without digits before it",
       file(real, "2 2 2\n1 1 1.5E+2\n2 2 -.25e0\n"));
  with("any_order", "the entries are not sorted", file(real, "2 2 2\n2 2 -0.25\n1 1 150\n"));
  write("shape_no_entries", "a matrix without entries", file(real, "2 3 0\n"), {2, 3}, "");
  write("value_beyond_53_bits", "an integer that no double holds",
        file("coordinate integer general", "1 1 1\n1 1 9007199254740993\n"), {1, 1},
        R"([0,0,{"number": "9007199254740993"}])");
}

}  // namespace

void write_matrix_market_examples() {
  write_kinds();
  write_spellings();
}

}  // namespace scifuzz::seeds
