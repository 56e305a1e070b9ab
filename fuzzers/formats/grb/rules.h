#pragma once

#include "formats/rule.h"

namespace scifuzz::graphblas {

inline constexpr std::string_view writers =
    "binwrite of LAGraph and of python-suitesparse-graphblas";
inline constexpr std::string_view user_guide = "SuiteSparse:GraphBLAS User Guide, pack and unpack";

inline constexpr Rule grb_rules[]{
    {"grb.file.fits", "the file holds the header, and the arrays that it declares", writers},
    {"grb.header.codes", "the orientation, the layout and the iso flag are defined ones", writers},
    {"grb.header.type", "the type is a built-in one, with its own size", writers},
    {"grb.matrix.size", "a matrix has at most 2^60 rows and columns", "GraphBLAS.h, GrB_INDEX_MAX"},
    {"grb.matrix.vectors", "a sparse matrix lists all its vectors, and a hypersparse one no more",
     user_guide},
    {"grb.matrix.pointers", "pointers ascend from 0 to the number of values", user_guide},
    {"grb.matrix.vector_ids", "the ids of vectors ascend, within the matrix", user_guide},
    {"grb.matrix.indices", "indices lie within their vector", user_guide},
    {"grb.matrix.order", "the indices of a vector ascend", user_guide},
    {"grb.matrix.presence", "a bitmap has zeros and ones, and as many ones as there are values",
     user_guide},
};

namespace grb {
SCIFUZZ_NAME_RULES(grb_rules)
}

}  // namespace scifuzz::graphblas
