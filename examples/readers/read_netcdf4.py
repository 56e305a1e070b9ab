"""Prints a netCDF file's attributes and values as netcdf4-python sees them."""

import sys

import netCDF4
import numpy

from serve import serve

# A valid file of a few bytes can declare terabytes.
MAX_ELEMENTS = 1_000_000


def show(group: netCDF4.Dataset) -> None:
    print(group.path, {name: group.getncattr(name) for name in group.ncattrs()})
    for name, variable in group.variables.items():
        print(name, variable.shape, {key: variable.getncattr(key) for key in variable.ncattrs()})
        if variable.size <= MAX_ELEMENTS:
            print(variable[...])
    for child in group.groups.values():
        show(child)


def main(path: str) -> None:
    numpy.set_printoptions(threshold=sys.maxsize, floatmode="unique")
    with netCDF4.Dataset(path) as file:
        file.set_auto_maskandscale(False)
        show(file)


if __name__ == "__main__":
    serve(main)
