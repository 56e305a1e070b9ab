"""What the Python adapters for `repro conform` share."""

import json
import math
from collections.abc import Callable
from typing import Any

import numpy

from serve import serve

Objects = dict[str, Any]


def spell(value: Any, other: Callable[[Any], Any] | None = None) -> Any:
    """One element, as numpy gives it. `other` spells the reader's own classes."""
    if isinstance(value, str):
        return spell(value.encode(errors="surrogateescape"))
    if isinstance(value, bytes):
        return value.decode() if value.isascii() else {"bytes": value.hex()}
    if isinstance(value, (numpy.ndarray, list)):
        return spell_all(value, other)
    if isinstance(value, numpy.void):
        if value.dtype.names is None:
            return {"bytes": value.tobytes().hex()}
        return {"fields": {name: spell(value[name], other) for name in value.dtype.names}}
    if isinstance(value, (int, numpy.integer, numpy.bool_)):
        return int(value)
    if isinstance(value, (float, numpy.floating)):
        return float(value) if math.isfinite(value) else {"number": json.dumps(float(value))}
    return other(value) if other else repr(value)


def spell_all(values: Any, other: Callable[[Any], Any] | None = None) -> list[Any]:
    items = values if isinstance(values, list) else numpy.ravel(values)
    return [spell(value, other) for value in items]


def attempt(read: Callable[[], Any], then: Callable[[Any], Any] = lambda found: found) -> Any:
    """Only an error of the reader, in `read`, makes something unsupported."""
    try:
        found = read()
    except Exception as error:
        return {"unsupported": f"{type(error).__name__}: {error}"}
    return then(found)


def adapt(reader: str, describe: Callable[[str], Any]) -> None:
    def answer(path: str) -> None:
        objects = describe(path)
        whole = objects if "unsupported" in objects else {"objects": objects}
        print(json.dumps({"reader": reader, **whole}))

    serve(answer)
