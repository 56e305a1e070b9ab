#pragma once

#include "formats/grb/rules.h"

namespace scifuzz::graphblas {

inline constexpr std::string_view serializer = "GraphBLAS 10.0.1, GB_serialize.c";

inline constexpr Rule blob_rules[]{
    {"grb_blob.length", "a blob states its own length", serializer},
    {"grb_blob.fits", "a blob holds its header, and the blocks that it declares", serializer},
    {"grb_blob.header.codes", "the layout and the widths of indices are defined ones", serializer},
    {"grb_blob.header.type", "the type is a defined one, with its own size", serializer},
    {"grb_blob.array.length", "an array has the length that the matrix calls for", serializer},
    {"grb_blob.array.blocks", "an array's blocks ascend, and a plain one is a single block",
     serializer},
    {"grb_blob.matrix.size", "a matrix has at most 2^60 rows and columns",
     "GraphBLAS.h, GrB_INDEX_MAX"},
    {"grb_blob.matrix.vectors",
     "a sparse matrix lists all its vectors, and a hypersparse one no more", user_guide},
    {"grb_blob.matrix.pointers", "pointers ascend from 0 to the number of values", user_guide},
    {"grb_blob.matrix.vector_ids", "the ids of vectors ascend, within the matrix", user_guide},
    {"grb_blob.matrix.indices", "indices lie within their vector", user_guide},
    {"grb_blob.matrix.order", "the indices of a vector ascend", user_guide},
    {"grb_blob.matrix.presence",
     "a bitmap has zeros and ones, and as many ones as there are values", user_guide},
};

namespace blob {
SCIFUZZ_NAME_RULES(blob_rules)
}

}  // namespace scifuzz::graphblas
