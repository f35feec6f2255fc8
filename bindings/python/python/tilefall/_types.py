"""The shapes of arguments and results. Each option is the command line's flag of that name."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsFloat, TypeAlias, TypedDict

Level: TypeAlias = Mapping[str, Any]
"""A `board`, its rules if they are not the classic ones, and any fields of your own."""
Puzzle: TypeAlias = dict[str, Any]
"""A line of a set."""
Move: TypeAlias = list[int]
"""`[x, y, g]` in Mayan, and `[row, column]` in Same Game."""

File: TypeAlias = str | PathLike[str]
Range: TypeAlias = SupportsFloat | str | Sequence[SupportsFloat]
Sets: TypeAlias = File | Iterable[File | Level]


class Verdict(TypedDict):
    verdict: Literal["verified", "false", "unverified"]
    reason: str | None


class Limits(TypedDict, total=False):
    time_limit: float | None
    threads: int | None
    memory: int | None
    backend: str | None


class Rules(Limits, total=False):
    variant: str | None
    size: str | tuple[str, str] | None
    vertical: bool | None
    scoring: str | None
    bonus: int | None
    penalty: str | None


class LevelOptions(Rules, total=False):
    game: str | None


class HintOptions(LevelOptions, total=False):
    work: int | None


class OptimizeOptions(HintOptions, total=False):
    seconds: float | None
    seed: int | None
    exact: bool | None


class VerifyOptions(Limits, total=False):
    work: int | None
    no_pruning: bool | None


class FiguresOptions(Limits, total=False):
    par: int | None


class GenerateOptions(Rules, total=False):
    moves: Range | None
    style: str | None
    strategy: str | None
    blocks: Range | None
    colors: Range | None
    stones: Range | None
    solutions: Range | None
    difficulty: Range | None
    rising: bool | None
    outline: str | Sequence[int] | None
    like: Sets | None
    exclude: Sets | None
    where: str | Sequence[str] | None
    clearable: bool | None
    par: int | None
    gap: Range | None
    start: int | None
    candidates: int | None
