"""`Batch` plays as `play` does, which the fuzzer checks."""

import copy
from typing import Any

import numpy as np
import pytest
import tilefall
from support import GAP


def columns(level: tilefall.Level) -> list[list[int]]:
    if level["game"] == "mayan":
        return list(level["board"])
    balls = zip(*reversed(level["board"]), strict=True)
    return [[".RGBYMCOPW".index(ball) for ball in column if ball != "."] for column in balls]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("mayan", {"moves": 2}),
        ("mayan", {"moves": 2, "stones": "0..2"}),
        ("mayan", {"moves": 1, "variant": "move-the-box", "stones": 1}),
        ("same", {"size": "5x4", "scoring": "n^2"}),
    ],
)
def test_random_games(game: str, options: dict[str, Any]) -> None:
    levels: list[dict[str, Any]] = list(tilefall.generate(game, 30, 1, **options))
    batch, dice = tilefall.Batch(levels), np.random.default_rng(1)
    start, removed = batch.boards, 0
    for _ in range(12):
        for level, board, mask in zip(levels, batch.boards, batch.mask, strict=True):
            assert [list(column[column != 0]) for column in board] == columns(level)
            assert batch.actions[mask].tolist() == tilefall.moves(level)
        # One action in four is drawn from all, legal or not.
        is_careful = dice.random((len(batch), 1)) < 0.75
        actions = (dice.random(batch.mask.shape) + batch.mask * is_careful).argmax(axis=1)
        rewards, over = batch.step(actions)
        played = zip(levels, batch.actions[actions], strict=True)
        levels = [tilefall.play({**level, "total": 0}, move) for level, move in played]
        assert list(rewards) == [reply.get("total", reply["removed"]) for reply in levels]
        assert list(over) == [reply["over"] for reply in levels]
        assert list(batch.cleared) == [reply["cleared"] for reply in levels]
        removed += int(rewards.sum())
    assert removed > 0
    ends, which = batch.boards, np.arange(len(batch)) % 2 == 0
    batch.reset(which)
    assert (batch.boards == np.where(which[:, None, None], start, ends)).all()


def test_same_game_rewards_add_up_to_the_score() -> None:
    puzzle = next(tilefall.generate("same", 1, 1, colors=5, penalty="per-color"))
    batch = tilefall.Batch([puzzle])
    actions = [batch.actions.tolist().index(move) for move in puzzle["solution"]]
    assert not puzzle["cleared"]
    assert sum(batch.step([action])[0][0] for action in actions) == puzzle["score"]


@pytest.mark.parametrize(
    ("game", "options"),
    [("mayan", {"moves": 2, "variant": "move-the-box", "stones": 1}), ("same", {"scoring": "n"})],
)
def test_a_copy_goes_its_own_way(game: str, options: dict[str, Any]) -> None:
    puzzle = next(tilefall.generate(game, 1, 1, **options))
    batch = tilefall.Batch([puzzle])
    twin, move = copy.deepcopy(batch), puzzle["solution"][0]
    twin.step([twin.actions.tolist().index(move)])
    assert twin.level(0).items() <= tilefall.play(puzzle, move).items()
    assert batch.level(0)["board"] == puzzle["board"]
    twin.reset([0])
    assert twin.level(0) == batch.level(0)


def test_mistakes() -> None:
    with pytest.raises(ValueError, match="^levels:2: it is Same Game 2x1, but the first Mayan 5x7"):
        tilefall.Batch([GAP, {"board": ["RR"]}])
    with pytest.raises(ValueError, match="at least one level"):
        tilefall.Batch([])
    for actions in [0, 0], [0.5], [-1], [56]:
        with pytest.raises(ValueError, match="action"):
            tilefall.Batch([GAP]).step(actions)
