#pragma once

#include "formats/rule.h"

namespace scifuzz::hdf4 {

#define GUIDE "HDF Specification and Developer's Guide, "

inline constexpr Rule rules[]{
    {"hdf4.element.within_file", "an element or a block of descriptors ends within the file",
     GUIDE "basic structure"},
    {"hdf4.element.fits", "a record's fields end within its element", GUIDE "tag specifications"},
    {"hdf4.element.overlap", "two elements are the same bytes, or share none",
     GUIDE "basic structure"},
    {"hdf4.element.length", "a record has the length that its tag calls for",
     GUIDE "tag specifications"},
    {"hdf4.element.values", "an element holds the values that its description declares",
     GUIDE "tag specifications"},
    {"hdf4.block.count", "a block has at least one descriptor", GUIDE "basic structure"},
    {"hdf4.descriptor.id", "a tag and a reference number are not zero", GUIDE "basic structure"},
    {"hdf4.descriptor.unique", "no two elements have one tag and reference number",
     GUIDE "basic structure"},
    {"hdf4.link.needed", "a record leads to the type, table or data that it needs",
     GUIDE "tag specifications"},
    {"hdf4.link.member", "a member or an attribute is an element of the file",
     GUIDE "tag specifications", Severity::tolerated},
    {"hdf4.link.cycle", "special elements do not hold each other", GUIDE "extended tags"},
    {"hdf4.number.negative", "an extent, a length or a count is not negative",
     GUIDE "tag specifications"},
    {"hdf4.type.code", "a number type is a defined one", "hntdefs.h"},
    {"hdf4.type.bits", "a number type has the bits of its code", GUIDE "DFTAG_NT"},
    {"hdf4.set.version", "a Vgroup or a Vdata has version 2, 3 or 4", GUIDE "DFTAG_VG, DFTAG_VH"},
    {"hdf4.set.name", "a Vdata's name and class have at most 64 bytes, and a field's name 128",
     "hlimits.h, VSNAMELENMAX and FIELDNAMELENMAX"},
    {"hdf4.vdata.interlace", "a Vdata is stored by record or by field", GUIDE "DFTAG_VH"},
    {"hdf4.vdata.fields", "a Vdata has at most 256 fields", "hlimits.h, VSFIELDMAX"},
    {"hdf4.vdata.field",
     "a field has the size of its type and order, and follows the one before it", GUIDE "DFTAG_VH"},
    {"hdf4.vdata.record", "a record has the size of its fields together", GUIDE "DFTAG_VH"},
    {"hdf4.vdata.class", "a Vdata of one of the library's classes has the fields of that class",
     GUIDE "SD and GR storage"},
    {"hdf4.dataset.name", "the name of a dataset or a dimension has 1 to 256 bytes, and no NUL",
     "hlimits.h, H4_MAX_NC_NAME"},
    {"hdf4.dataset.rank", "a dataset has at most 32 dimensions", "hlimits.h, H4_MAX_VAR_DIMS"},
    {"hdf4.dataset.parts", "a dataset has one number type, and the dimensions that it counts",
     GUIDE "SD storage"},
    {"hdf4.image.shape", "an image has 1 to 2^31 - 1 values, in a defined interlace",
     GUIDE "DFTAG_ID"},
    {"hdf4.special.kind", "a special element is linked, external, compressed or chunked",
     GUIDE "extended tags"},
    {"hdf4.linked.sizes", "linked blocks have a length, and their tables hold what is declared",
     GUIDE "linked block elements"},
    {"hdf4.coder.settings", "a coder is a defined one, with settings in its range",
     GUIDE "compressed elements"},
    {"hdf4.chunk.shape", "chunks have 1 to 32 dimensions, none of them empty",
     GUIDE "chunked elements"},
    {"hdf4.chunk.sizes", "a chunked element counts the elements and bytes of its shape and type",
     GUIDE "chunked elements"},
};
#undef GUIDE
SCIFUZZ_NAME_RULES(rules)

}  // namespace scifuzz::hdf4
