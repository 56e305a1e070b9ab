"""Prints a .grb file as python-suitesparse-graphblas's binread sees it."""

from suitesparse_graphblas import check_status, ffi, initialize, lib, matrix
from suitesparse_graphblas.io.binary import binread

from serve import serve

# A valid iso matrix of a few bytes can have 2**60 entries.
MAX_ENTRIES = 1_000_000


def main(path: str) -> None:
    handle = binread(path)
    entries = matrix.nvals(handle)
    print(*matrix.shape(handle), entries)
    if entries > MAX_ENTRIES:
        return
    rows = ffi.new("GrB_Index[]", entries + 1)
    columns = ffi.new("GrB_Index[]", entries + 1)
    values = ffi.new("double[]", entries + 1)
    count = ffi.new("GrB_Index*", entries)
    check_status(
        handle, lib.GrB_Matrix_extractTuples_FP64(rows, columns, values, count, handle[0])
    )
    for entry in sorted(zip(rows[0:entries], columns[0:entries], values[0:entries])):
        print(*entry)


if __name__ == "__main__":
    initialize()
    serve(main)
