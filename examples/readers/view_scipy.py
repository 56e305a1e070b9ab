"""Prints a CDF-1 or CDF-2 file's view as scipy.io sees it, for `repro diff`."""

import sys

from scipy.io import netcdf_file

TYPES = {
    "b": "NC_BYTE",
    "c": "NC_CHAR",
    "h": "NC_SHORT",
    "i": "NC_INT",
    "f": "NC_FLOAT",
    "d": "NC_DOUBLE",
}
MOST_VALUES = 5000


def line(*fields: object) -> None:
    # scipy.io decodes names as Latin-1, so this gives their bytes back.
    sys.stdout.buffer.write("\t".join(map(str, fields)).encode("latin-1") + b"\n")


def main(path: str) -> None:
    with netcdf_file(path, "r", mmap=False) as file:
        line("G", "/")
        for name, length in file.dimensions.items():
            line("D", "/", name, length or file._recs, int(length is None))
        for name, variable in file.variables.items():
            dimensions = ",".join(variable.dimensions) or "-"
            shape = ",".join(map(str, variable.shape)) or "-"
            line("V", "/", name, TYPES[variable.typecode()], dimensions, shape)
        for name, variable in file.variables.items():
            if variable.typecode() != "c" and variable.data.size <= MOST_VALUES:
                line("X", "/", name, " ".join(map(repr, variable.data.ravel().tolist())) or "-")


if __name__ == "__main__":
    main(sys.argv[1])
