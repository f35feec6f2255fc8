"""Certified puzzles and fast solvers for Mayan and Same Game.

Puzzles are the dictionaries of a set's lines, and options are the command line's flags, with `_`.
Bad input raises ValueError, and running out of `time_limit` TimeoutError.
"""

from typing import TYPE_CHECKING

from . import _native
from ._calls import (
    Svg,
    certify,
    figures,
    generate,
    hint,
    moves,
    optimize,
    play,
    suggest,
    svg,
    verify,
)
from ._files import read, write
from ._native import BudgetError
from ._types import Level, Move, Puzzle, Verdict

if TYPE_CHECKING:
    from ._batch import Batch
else:

    def __getattr__(name):
        # NumPy takes longer to import than most commands take to run.
        if name == "Batch":
            from ._batch import Batch

            return Batch
        raise AttributeError(f"module 'tilefall' has no attribute {name!r}")

    def __dir__():
        return [*globals(), "Batch"]


__version__: str = _native.VERSION
__all__ = [
    "Batch",
    "BudgetError",
    "Level",
    "Move",
    "Puzzle",
    "Svg",
    "Verdict",
    "certify",
    "figures",
    "generate",
    "hint",
    "moves",
    "optimize",
    "play",
    "read",
    "suggest",
    "svg",
    "verify",
    "write",
]
