"""netCDF4 for Python, for `repro conform --format netcdf3` and `netcdf4`."""

import posixpath
import warnings
from typing import Any

import netCDF4

from spelling import Objects, adapt, attempt, spell, spell_all


def spelled(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [spell(value.encode("latin-1"))]
    if isinstance(value, list):
        return [spelled(item)[0] for item in value]
    return spell_all(value)


def attributes(owner: Any) -> Objects:
    # Latin-1 keeps every byte as it is.
    return {
        name: attempt(lambda: owner.getncattr(name, encoding="latin-1"), spelled)
        for name in owner.ncattrs()
    }


def walk(group: netCDF4.Group) -> Objects:
    lengths = {name: len(dimension) for name, dimension in group.dimensions.items()}
    objects: Objects = {group.path: {"dimensions": lengths, "attributes": attributes(group)}}
    for name, variable in group.variables.items():
        variable.set_auto_maskandscale(False)
        variable.set_auto_chartostring(False)
        # The one element of a scalar may be a sequence.
        is_ragged = not variable.shape and isinstance(variable.datatype, netCDF4.VLType)
        objects[posixpath.join(group.path, name)] = {
            "axes": variable.dimensions,
            "shape": variable.shape,
            "values": attempt(lambda: [variable[...]] if is_ragged else variable[...], spell_all),
            "attributes": attributes(variable),
        }
    for member in group.groups.values():
        objects.update(walk(member))
    return objects


def describe_file(file: netCDF4.Dataset) -> Objects:
    with file:
        return walk(file)


if __name__ == "__main__":
    warnings.simplefilter("error", UserWarning)  # It warns of each variable that it leaves out.
    adapt(
        f"netCDF4 {netCDF4.__version__}, netCDF-C {netCDF4.__netcdf4libversion__}",
        lambda path: attempt(lambda: netCDF4.Dataset(path), describe_file),
    )
