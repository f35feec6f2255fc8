"""The calls that the JavaScript package and the studio have too."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from . import _native
from ._bridge import encode, lazily, search
from ._files import gather
from ._types import (
    FiguresOptions,
    GenerateOptions,
    HintOptions,
    Level,
    LevelOptions,
    Move,
    OptimizeOptions,
    Puzzle,
    Sets,
    Verdict,
    VerifyOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Svg(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def generate(
    game: str,
    count: SupportsIndex | None = None,
    seed: SupportsIndex | str | None = None,
    **options: Unpack[GenerateOptions],
) -> Iterator[Puzzle]:
    """The puzzles of `tilefall generate`, made on all cores as they are asked for.

    Without a seed one is drawn, and each puzzle's `origin` has it. If the generator gives up,
    BudgetError follows the puzzles that it found.
    """
    order = dict(options)
    for name in "exclude", "like":
        if order.get(name) is not None:
            order[name] = gather(cast(Sets, order[name]))
    # It is drawn here, so that a forked process goes on with the same puzzles.
    seed = int.from_bytes(os.urandom(6), "big") if seed is None else seed
    arguments = encode(order, game=game, count=count, seed=seed)
    _native.check_order(arguments)
    return lazily("generate", arguments)


def certify(
    level: Level, moves: SupportsIndex | None = None, **options: Unpack[LevelOptions]
) -> Puzzle | None:
    """The level's puzzle, or None if no solution has at most `moves` moves.

    `moves` is the level's own by default. A Same Game board is recorded with greedy play.
    """
    return cast(Puzzle | None, search("certify", encode(options, level=level, moves=moves))[0])


def verify(puzzle: Level, **options: Unpack[VerifyOptions]) -> Verdict:
    """Proves every claim again, without the fast code. It is `unverified` if `work` runs out."""
    return cast(Verdict, search("verify", encode(options, puzzle=puzzle))[0])


def figures(puzzles: Iterable[Level], **options: Unpack[FiguresOptions]) -> list[dict[str, Any]]:
    """The report's row for each puzzle, with None where a cell is empty."""
    return search("figures", encode(options, puzzles=puzzles))


def moves(level: Level, **options: Unpack[LevelOptions]) -> list[Move]:
    """The distinct moves."""
    return cast(list[Move], json.loads(_native.call("moves", encode(options, level=level))))


def play(level: Level, move: Sequence[int], **options: Unpack[LevelOptions]) -> dict[str, Any]:
    """The engine protocol's reply, with `stages` and `cleared`. It is the next move's level.

    A move that does nothing gives the same board, and `illegal`.
    """
    reply = _native.call("play", encode(options, level=level, move=move))
    return cast(dict[str, Any], json.loads(reply))


def hint(
    level: Level, moves: SupportsIndex | None = None, **options: Unpack[HintOptions]
) -> Move | None:
    """A move that begins a shortest solution of at most `moves` moves, or None if there is none.

    In Same Game it is the first move of the best game that `work` finds.
    """
    return cast(Move | None, search("hint", encode(options, level=level, moves=moves))[0])


def suggest(
    level: Level,
    moves: SupportsIndex | None = None,
    where: str | Sequence[str] | None = None,
    lock: Iterable[Sequence[int] | str] | None = None,
    count: SupportsIndex | None = None,
    **options: Unpack[LevelOptions],
) -> list[Puzzle]:
    """Up to `count` Mayan puzzles near the level, nearest first.

    Each takes exactly `moves` moves, meets `where`, and keeps the cells `(x, y)` of `lock`.
    """
    arguments = encode(options, level=level, moves=moves, where=where, lock=lock, count=count)
    return search("suggest", arguments)


def optimize(level: Level, **options: Unpack[OptimizeOptions]) -> Puzzle:
    """The best Same Game play that `seconds` (5 by default) or `work` finds."""
    return cast(Puzzle, search("optimize", encode(options, level=level))[0])


def svg(level: Level, **options: Unpack[LevelOptions]) -> Svg:
    """The picture of `tilefall export --format svg`."""
    return Svg(search("svg", encode(options, level=level))[0])
