"""Prints a CDF-1 or CDF-2 file's values as scipy.io sees them."""

import sys

import numpy
from scipy.io import netcdf_file

from serve import serve


def main(path: str) -> None:
    numpy.set_printoptions(threshold=sys.maxsize, floatmode="unique")
    with netcdf_file(path, "r", mmap=False) as file:
        print(file.dimensions)
        for name, variable in file.variables.items():
            print(name, variable.dimensions, variable.data)


if __name__ == "__main__":
    serve(main)
