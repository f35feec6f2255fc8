"""Sets on disk."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, overload

from . import _native
from ._bridge import encode, results
from ._types import File, Level, Puzzle, Sets


def read(path: File) -> list[Puzzle]:
    """The puzzles of a set. A bad line raises ValueError, which names the file and the line."""
    with open(path, "rb") as file:
        return list(results(_native.read(os.fsdecode(path), file.read())))


@overload
def write(path: File, puzzles: Iterable[Level]) -> None: ...
@overload
def write(path: Iterable[Level], puzzles: File, /) -> None: ...
def write(path: Any, puzzles: Any) -> None:
    """Writes a set as the commands do. If anything fails, an older file stays as it was.

    The puzzles may also come first, as in `json.dump`.
    """
    if isinstance(puzzles, str | os.PathLike):
        path, puzzles = puzzles, path
    list(results(_native.write(path, encode({}, puzzles=puzzles))))


def gather(sets: Sets) -> list[Level]:
    """The puzzles of an option that takes files, puzzles or both."""
    parts = [sets] if isinstance(sets, str | os.PathLike | Mapping) else sets
    return [
        puzzle
        for part in parts
        for puzzle in (read(part) if isinstance(part, str | os.PathLike) else [part])
    ]
