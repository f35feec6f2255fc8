"""Times the installed package: against the command that TILEFALL names, and `Batch` on its own."""

import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import tilefall

ROUNDS = 5
ORDERS: list[tuple[str, int, dict[str, Any]]] = [
    ("mayan", 2000, {"moves": 5}),
    ("mayan", 10000, {"moves": 3}),
    ("mayan", 500, {"moves": 4, "variant": "move-the-box"}),
    ("same", 5000, {}),
]


def cost(work: Callable[[], object]) -> tuple[float, float]:
    """In seconds of the clock, and of all processors."""

    def now() -> tuple[float, float]:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime

    before, _, after = now(), work(), now()
    return after[0] - before[0], after[1] - before[1]


def compare(words: list[str], ours: Callable[[], object]) -> None:
    command = [os.environ.get("TILEFALL", "tilefall"), *words]
    theirs = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
    best = np.min([[cost(ours), cost(theirs)] for _ in range(ROUNDS)], axis=0)
    clock, processor = best[0] / best[1]
    print(f"{clock:.2f}x the time, {processor:.2f}x the CPU, of {best[1, 1]:.2f} s:", *words[:6])


def listed(game: str, count: int, options: dict[str, Any]) -> list[tilefall.Puzzle]:
    return list(tilefall.generate(game, count, 1, **options))


def batch_speed() -> None:
    batch = tilefall.Batch(tilefall.generate("mayan", 4096, 1, moves=5))
    dice, steps, spent = np.random.default_rng(1), 500, 0.0
    mask = batch.mask
    for step in range(steps):
        actions = (dice.random(mask.shape) * mask).argmax(axis=1)
        started = time.thread_time()
        _, over = batch.step(actions)
        batch.reset(over | (step % 5 == 4))
        _, mask = batch.boards, batch.mask
        spent += time.thread_time() - started
    print(f"{steps * len(batch) / spent / 1e6:.1f} million moves a second, with boards and mask")


if __name__ == "__main__":
    batch_speed()
    for game, count, options in ORDERS:
        flags = [f"--{name}={value}" for name, value in options.items()]
        order = ["generate", game, f"--count={count}", *flags, "--seed=1"]
        compare(order, partial(listed, game, count, options))
        with tempfile.NamedTemporaryFile() as file:
            tilefall.write(file.name, puzzles := listed(game, count // 4, options))
            compare(["report", file.name], partial(tilefall.figures, puzzles))
