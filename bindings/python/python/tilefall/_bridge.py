"""Python's values to the calls' JSON, and back."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _native


def _plain(value: object) -> object:
    """What JSON can hold of NumPy's values, and of other mappings and iterables."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # Whether a range of Python's has its end would be anyone's guess.
    if isinstance(value, Iterable) and not isinstance(value, range | bytes):
        return list(value)
    raise ValueError(f"a value of type {type(value).__name__} is not plain data")


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain
)


def encode(options: Mapping[str, object], /, **arguments: object) -> str:
    return _ENCODER.encode({**options, **arguments})


def results(stream: _native.Stream) -> Iterator[Any]:
    """However the loop over them ends, Ctrl-C included, the call's threads end too."""
    try:
        while (taken := stream.take()) is not None:
            yield from json.loads(taken)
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
                batch = json.loads(taken)
                new, repeats = batch[repeats:], max(0, repeats - len(batch))
                given += len(new)
                yield from new
        finally:
            stream.close()
