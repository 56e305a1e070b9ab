"""scipy.io.netcdf_file, for `repro conform --format netcdf3`."""

from typing import Any

import scipy
from scipy.io import netcdf_file

from spelling import Objects, adapt, attempt, spell_all


def attributes(owner: Any) -> Objects:
    return {name: spell_all(value) for name, value in owner._attributes.items()}


def describe_file(file: netcdf_file) -> Objects:
    with file:
        # The unlimited dimension has no length of its own here.
        lengths = {name: length or int(file._recs) for name, length in file.dimensions.items()}
        objects: Objects = {"/": {"dimensions": lengths, "attributes": attributes(file)}}
        for name, variable in file.variables.items():
            objects["/" + name] = {
                "axes": variable.dimensions,
                "shape": [int(length) for length in variable.shape],
                "values": spell_all(variable.data),
                "attributes": attributes(variable),
            }
        return objects


if __name__ == "__main__":
    adapt(
        f"scipy {scipy.__version__}",
        lambda path: attempt(lambda: netcdf_file(path, mmap=False), describe_file),
    )
