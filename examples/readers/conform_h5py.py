"""h5py, for `repro conform --format hdf5`."""

import posixpath
from typing import Any

import h5py
import numpy

from spelling import Objects, adapt, attempt, spell, spell_all


def spelled(file: h5py.File, values: Any, count: int | None = None) -> list[Any]:
    def other(value: Any) -> Any:
        if isinstance(value, h5py.Reference):
            return {"reference": file[value].name if value else None}
        return {"fields": {"r": spell(value.real), "i": spell(value.imag)}}

    if isinstance(values, h5py.Empty):
        return []
    if count and numpy.size(values) > count:  # h5py makes further dimensions of an array type.
        values = list(values.reshape(count, -1))
    return spell_all(values, other)


def walk(item: h5py.HLObject, path: str, objects: Objects) -> None:
    file = item.file
    found: Objects = {"attributes": {}}
    objects[path] = found
    for name in item.attrs:
        found["attributes"][name] = attempt(lambda: item.attrs[name], lambda v: spelled(file, v))
    if isinstance(item, h5py.Dataset):
        found["shape"] = item.shape
        found["values"] = attempt(lambda: item[...], lambda v: spelled(file, v, item.size))
        return
    for name, member in item.items():
        if not isinstance(member, h5py.Datatype):
            walk(member, posixpath.join(path, name), objects)


def describe_file(file: h5py.File) -> Objects:
    objects: Objects = {}
    with file:
        walk(file, "/", objects)
    return objects


if __name__ == "__main__":
    adapt(
        f"h5py {h5py.__version__}, HDF5 {h5py.version.hdf5_version}",
        lambda path: attempt(lambda: h5py.File(path, "r"), describe_file),
    )
