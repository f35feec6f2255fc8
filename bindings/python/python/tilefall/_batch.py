"""Many games at once, for agents."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._bridge import encode
from ._types import Level, LevelOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Batch:
    """Boards of one game and size, each at the start of its level.

    It applies the rules and counts no moves. Every array that it gives is a new one.
    """

    actions: NDArray[np.int64]
    """The move of each action, as a set writes it."""

    def __init__(self, levels: Iterable[Level], **options: Unpack[LevelOptions]) -> None:
        arguments = [encode(options, level=level) for level in levels]
        self._boards, self._length = _native.Boards(arguments), len(arguments)
        self._arguments = arguments
        self.actions = np.array(self._boards.actions, np.int64)

    def __len__(self) -> int:
        return self._length

    def copy(self) -> Batch:
        """A batch that goes on from here by itself, as a tree search needs."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _boards=self._boards.copy(), actions=self.actions.copy())
        return twin

    def __copy__(self) -> Batch:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Batch:
        return self.copy()

    def level(self, index: int) -> dict[str, Any]:
        """A board as it stands, with its rules, for `hint`, `svg` and the other calls."""
        board = self.boards[index]
        if self.actions.shape[1] == 3:
            return {
                "game": "mayan",
                "size": "x".join(map(str, board.shape)),
                "vertical": bool((self.actions[:, 2] == 2).any()),
                "board": [column[column != 0].tolist() for column in board],
            }
        # A reply states the scoring as the engine has read it.
        start = json.loads(self._arguments[index])
        reply = json.loads(_native.call("play", encode(start, move=[1, 1])))
        rules = {name: reply[name] for name in ("scoring", "bonus", "penalty") if name in reply}
        rows = ["".join(".RGBYMCOPW"[color] for color in row) for row in board.T[::-1]]
        return {"game": "same", **rules, "board": rows}

    @property
    def boards(self) -> NDArray[np.int8]:
        """The colour at `[board, x, y]`, from the bottom left: 0 is empty, and -1 a stone."""
        return np.frombuffer(self._boards.cells(), np.int8).reshape(-1, *self._boards.size)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Whether `[board, action]` is a legal move. Of moves that do the same, one is marked."""
        return np.frombuffer(self._boards.mask(), np.bool_).reshape(self._length, -1)

    @property
    def cleared(self) -> NDArray[np.bool_]:
        """Whether each board has no block or ball left."""
        return np.frombuffer(self._boards.cleared(), np.bool_)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """Plays one action on each board. Returns the rewards, and which games are over.

        A reward is the blocks removed in Mayan. In Same Game it is the points, with the bonus or
        penalty at the end. An illegal action does nothing.
        """
        chosen = self._one_each("actions", actions, "iu", "integer").astype(np.int64, copy=False)
        rewards = np.frombuffer(self._boards.step(chosen.tobytes()), np.int32)
        return rewards, np.frombuffer(self._boards.over(), np.bool_)

    def reset(self, which: ArrayLike | None = None) -> None:
        """Starts again the boards that `which` marks or numbers, or all."""
        flags = np.ones(self._length, np.bool_) if which is None else np.asarray(which)
        if flags.dtype.kind in "iu" or flags.size == 0:
            numbers, flags = flags.astype(np.int64), np.zeros(self._length, np.bool_)
            flags[numbers] = True
        self._boards.reset(self._one_each("which", flags, "b", "boolean").tobytes())

    def _one_each(self, name: str, values: ArrayLike, kinds: str, noun: str) -> NDArray[np.generic]:
        array = np.asarray(values)
        if array.shape != (self._length,) or array.dtype.kind not in kinds:
            found = f"{array.dtype} of shape {array.shape}"
            raise ValueError(
                f"`{name}` needs one {noun} for each of {len(self)} boards, not {found}"
            )
        return array
