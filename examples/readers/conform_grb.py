"""python-suitesparse-graphblas's binread, for `repro conform --format grb`."""

from typing import Any

from suitesparse_graphblas import __version__, check_status, ffi, initialize, lib, matrix
from suitesparse_graphblas.io.binary import binread

from spelling import Objects, adapt, attempt, spell


def describe_matrix(handle: Any) -> Objects:
    kinds = {
        (lib.GrB_FP32, lib.GrB_FP64): ("double", lib.GrB_Matrix_extractTuples_FP64),
        (lib.GxB_FC32, lib.GxB_FC64): ("double _Complex", lib.GxB_Matrix_extractTuples_FC64),
        (lib.GrB_UINT64,): ("uint64_t", lib.GrB_Matrix_extractTuples_UINT64),
    }
    element, extract = next(
        (way for types, way in kinds.items() if matrix.type(handle) in types),
        ("int64_t", lib.GrB_Matrix_extractTuples_INT64),
    )
    count = matrix.nvals(handle)
    rows, columns = ffi.new("GrB_Index[]", count + 1), ffi.new("GrB_Index[]", count + 1)
    values = ffi.new(element + "[]", count + 1)
    check_status(handle, extract(rows, columns, values, ffi.new("GrB_Index*", count), handle[0]))
    entries = [
        [row, column, spell(value, lambda number: spell([number.real, number.imag]))]
        for row, column, value in zip(rows[0:count], columns[0:count], values[0:count])
    ]
    return {"/": {"shape": matrix.shape(handle), "entries": sorted(entries)}}


if __name__ == "__main__":
    initialize()
    adapt(
        f"python-suitesparse-graphblas {__version__}",
        lambda path: attempt(lambda: binread(path), describe_matrix),
    )
