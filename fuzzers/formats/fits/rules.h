#pragma once

#include "formats/rule.h"

namespace scifuzz::fits {

using enum Severity;

inline constexpr Rule rules[]{
    {"fits.file.blocks", "a file is made of blocks of 2,880 bytes", "FITS 4.0, 3.1", tolerated},
    {"fits.file.end", "only extensions follow the first HDU", "FITS 4.0, 3.5", tolerated},
    {"fits.gzip.stream", "a gzipped file unpacks to its end", "RFC 1952"},
    {"fits.card.characters", "a header has only printable ASCII", "FITS 4.0, 3.2", tolerated},
    {"fits.card.zeros", "no keyword starts with a zero byte", "FITS 4.0, 4.1.2.1"},
    {"fits.header.end", "a header ends with END", "FITS 4.0, 4.4.1.1"},
    {"fits.header.order", "a header starts with its mandatory keywords", "FITS 4.0, 4.4.1 and 7"},
    {"fits.value.count", "a size or a count is an integer of 0 or more", "FITS 4.0, 4.4.1, 7, 10"},
    {"fits.value.bitpix", "BITPIX is 8, 16, 32, 64, -32 or -64", "FITS 4.0, 4.4.1.1"},
    {"fits.value.most", "there are at most 999 axes or columns", "FITS 4.0, 4.4.1.1 and 7"},
    {"fits.data.within_file", "the data that a header declares are in the file", "FITS 4.0, 4.4.1"},
    {"fits.data.checksum", "DATASUM is the sum of the data", "FITS 4.0, 4.4.2.7"},
    {"fits.hdu.checksum", "with CHECKSUM, an HDU adds up to -0", "FITS 4.0, 4.4.2.7", tolerated},
    {"fits.table.shape", "a table has two axes, and one group of bytes", "FITS 4.0, 7.2.1, 7.3.1"},
    {"fits.column.form", "each column has a defined format", "FITS 4.0, 7.2.1 and 7.3.1"},
    {"fits.column.within_row", "an ASCII column lies within the row", "FITS 4.0, 7.2.1"},
    {"fits.row.width", "a binary table's columns fill its row", "FITS 4.0, 7.3.1"},
    {"fits.heap.start", "the heap starts after the rows, and within the data", "FITS 4.0, 7.3.5"},
    {"fits.heap.array", "a variable-length array lies within the heap", "FITS 4.0, 7.3.5"},
    {"fits.tile.size", "a tile has at least one pixel or row", "FITS 4.0, 10.1.2 and 10.3.1"},
    {"fits.tile.count", "a compressed image or table has a row for each tile", "FITS 4.0, 10"},
    {"fits.tile.hcompress", "an HCOMPRESS stream's pixels fit its tile", "CFITSIO's decoder"},
};
SCIFUZZ_NAME_RULES(rules)

}  // namespace scifuzz::fits
