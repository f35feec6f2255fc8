"""Python's values to the calls' JSON, and back."""

import gc
import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from . import _native


def _plain(value: object) -> object:
    """What JSON can hold of NumPy's and pandas' values, and of other mappings and iterables."""
    if isinstance(value, Mapping):
        return dict(value)
    if type(value).__name__ == "NAType":
        return None
    if hasattr(value, "to_dict") and "board" in getattr(value, "index", ()):
        return value.to_dict()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # Whether a range of Python's has its end would be anyone's guess.
    if isinstance(value, Iterable) and not isinstance(value, range | bytes):
        return list(value)
    raise ValueError(f"a value of type {type(value).__name__} is not plain data")


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain)
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*")|NaN')


def _option(value: object) -> object:
    """A table makes 3.0 of 3. What JSON has no number for is refused by its flag's reader."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(cast(float, value)) if is_whole else value


def encode(options: Mapping[str, object], /, **arguments: object) -> str:
    text = _ENCODER.encode({name: _option(it) for name, it in {**options, **arguments}.items()})
    # NaN is a table's missing cell, which the readers know as null.
    return _STRING_OR_NAN.sub(lambda it: it[1] or "null", text) if "NaN" in text else text


def _decode(batch: str) -> list[Any]:
    """Results hold no cycle, and looking for one every few puzzles costs more than making them."""
    collects = gc.isenabled()
    try:
        gc.disable()
        return cast(list[Any], json.loads(batch))
    finally:
        if collects:
            gc.enable()


def results(stream: _native.Stream) -> Iterator[Any]:
    """However the loop over them ends, Ctrl-C included, the call's threads end too."""
    try:
        while (taken := stream.take()) is not None:
            yield from _decode(taken)
    finally:
        stream.close()


def search(name: str, arguments: str) -> list[Any]:
    return list(results(_native.start(name, arguments)))


def lazily(name: str, arguments: str) -> Iterator[Any]:
    """Starts when the first result is asked for. A forked process does the work again for itself."""
    given = 0
    while True:
        stream, repeats = _native.start(name, arguments), given
        try:
            while not stream.is_orphaned():
                if (taken := stream.take()) is None:
                    return
                batch = _decode(taken)
                new, repeats = batch[repeats:], max(0, repeats - len(batch))
                given += len(new)
                yield from new
        finally:
            stream.close()
