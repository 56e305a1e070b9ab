#pragma once

#include "formats/rule.h"

namespace scifuzz::matrix_market {

inline constexpr std::string_view design = "The Matrix Market Exchange Formats: Initial Design";

inline constexpr Rule rules[]{
    {"matrix_market.banner.start", "the banner starts the file", design, Severity::tolerated},
    {"matrix_market.banner.complete",
     "the banner names an object, a format, a field and a symmetry", design},
    {"matrix_market.banner.words", "each word of the banner is a defined one", design},
    {"matrix_market.banner.combination",
     "only a complex matrix is Hermitian, and a pattern is neither skew nor an array", design},
    {"matrix_market.line.length", "a line has at most 1,024 characters", design,
     Severity::tolerated},
    {"matrix_market.comment.place", "comments come before the size line", design,
     Severity::tolerated},
    {"matrix_market.size.line", "the size line has rows, columns and, but for an array, entries",
     design},
    {"matrix_market.size.square", "a matrix with a symmetry is square", design},
    {"matrix_market.entry.count", "the file has as many entries as its size line calls for",
     design},
    {"matrix_market.entry.tokens", "an entry has its indices and its value, and no more", design},
    {"matrix_market.entry.index", "an index is an integer from 1 to its dimension", design},
    {"matrix_market.entry.value", "a value is a number of the banner's field", design},
    {"matrix_market.entry.diagonal", "a skew-symmetric matrix has no entry on its diagonal",
     design},
    {"matrix_market.entry.triangle", "a matrix with a symmetry lists its lower triangle", design,
     Severity::tolerated},
    {"matrix_market.entry.unique", "no two entries have one place", design, Severity::tolerated},
};
SCIFUZZ_NAME_RULES(rules)

}  // namespace scifuzz::matrix_market
