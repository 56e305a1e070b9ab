"""Prints an HDF5 file's attributes and values as h5py sees them."""

import sys

import h5py
import numpy

from serve import serve

# A valid file of a few bytes can declare terabytes.
MAX_ELEMENTS = 1_000_000


def show(name: str, item: h5py.HLObject) -> None:
    print(name, dict(item.attrs))
    if isinstance(item, h5py.Dataset) and item.size is not None and item.size <= MAX_ELEMENTS:
        print(item[()])


def main(path: str) -> None:
    numpy.set_printoptions(threshold=sys.maxsize, floatmode="unique")
    with h5py.File(path, "r") as file:
        show("/", file)
        file.visititems(show)


if __name__ == "__main__":
    serve(main)
