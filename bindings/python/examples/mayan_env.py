"""`Batch` as a Gymnasium environment. Run this file to check it, and to see random play."""

from collections.abc import Iterable
from typing import Any

import gymnasium as gym
import numpy as np
import tilefall
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Board = NDArray[np.int8]
Info = dict[str, Any]


class MayanEnv(gym.Env[Board, np.int64]):
    """Each episode is one of the puzzles. Clearing it within its moves earns 1."""

    def __init__(self, puzzles: Iterable[tilefall.Puzzle] | None = None) -> None:
        if puzzles is None:
            puzzles = tilefall.generate("mayan", moves=2, count=100, seed=1)
        self.puzzles = list(puzzles)
        self.batch, self.moves_left = tilefall.Batch(self.puzzles[:1]), 0
        self.observation_space = gym.spaces.Box(-1, 10, self.batch.boards.shape[1:], np.int8)
        self.action_space = gym.spaces.Discrete(len(self.batch.actions))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        super().reset(seed=seed)
        puzzle = self.puzzles[self.np_random.integers(len(self.puzzles))]
        self.batch, self.moves_left = tilefall.Batch([puzzle]), puzzle["moves"]
        return self.batch.boards[0], self.info()

    def step(self, action: np.int64) -> tuple[Board, float, bool, bool, Info]:
        _, cleared = self.batch.step([action])
        self.moves_left -= 1
        is_over = bool(cleared[0]) or self.moves_left <= 0
        return self.batch.boards[0], float(cleared[0]), is_over, False, self.info()

    def info(self) -> Info:
        return {"action_mask": self.batch.mask[0].astype(np.int8), "moves_left": self.moves_left}


if __name__ == "__main__":
    env = MayanEnv()
    check_env(env, skip_render_check=True)
    won = 0.0
    for _ in range(1000):
        info, is_over = env.reset()[1], False
        while not is_over:
            action = env.action_space.sample(info["action_mask"])
            _board, reward, is_over, _is_cut, info = env.step(action)
            won += float(reward)
    print(f"Random play won {won:.0f} of 1000 puzzles")
