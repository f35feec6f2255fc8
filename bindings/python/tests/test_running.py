"""Threads, signals, forks and panics."""

import contextlib
import gc
import itertools
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pytest
import tilefall
from tilefall import _native

TASKS = Path("/proc/self/task")


def endless() -> Iterator[tilefall.Puzzle]:
    return tilefall.generate("mayan", 10**8, 1, moves=3)


def test_running_out_is_not_none() -> None:
    level = next(tilefall.generate("mayan", 1, 1, moves=5))
    with pytest.raises(TimeoutError):
        tilefall.hint(level, 5, time_limit=1e-9)
    with pytest.raises(tilefall.BudgetError, match="the candidates ran out"):
        list(tilefall.generate("mayan", 9, 1, moves=1, candidates=1))


def test_a_panic_is_an_exception() -> None:
    with pytest.raises(RuntimeError, match="as asked"):
        _native.panic().take()


@pytest.mark.skipif(not TASKS.exists(), reason="it counts threads in /proc")
def test_a_generator_rests_and_leaves_no_threads() -> None:
    def ours() -> list[str]:
        stats = []
        for task in TASKS.iterdir():
            with contextlib.suppress(OSError):
                stats.append((task / "stat").read_text())
        return [stat for stat in stats if "(tilefall)" in stat]

    def comes_to_rest() -> bool:
        before = ours()
        time.sleep(0.1)
        return ours() == before and all(") S " in stat for stat in before)

    puzzles = endless()
    next(puzzles)
    assert ours() and any(comes_to_rest() for _ in range(100))
    del puzzles
    assert any(comes_to_rest() and not ours() for _ in range(100))


@pytest.mark.skipif(os.name != "posix", reason="it forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_generator_goes_on_in_a_forked_process() -> None:
    expected, puzzles = list(itertools.islice(endless(), 60)), endless()
    assert list(itertools.islice(puzzles, 10)) == expected[:10]
    child, goes_on = os.fork(), False
    try:
        goes_on = list(itertools.islice(puzzles, 50)) == expected[10:]
    finally:
        if child == 0:
            os._exit(not goes_on)
    assert goes_on and os.waitpid(child, 0)[1] == 0


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
@pytest.mark.parametrize(
    "call",
    [
        "list(tilefall.generate('mayan', 10**6, 1, moves=12))",
        "tilefall.optimize(next(tilefall.generate('same', 1, 1)), seconds=600)",
    ],
)
def test_ctrl_c_ends_a_call_that_has_released_the_gil(call: str) -> None:
    # The timer's thread can only print if the call lets it run.
    script = f"""
import signal, threading, tilefall
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, lambda: print(flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    raise SystemExit(len(tilefall.moves({{"board": ["RR"]}})) + 6)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout is not None and child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 7
        finally:
            child.kill()


def test_the_collector_is_left_as_it_was() -> None:
    for switch, collects in (gc.disable, False), (gc.enable, True):
        switch()
        for puzzle in tilefall.generate("mayan", 2, 1, moves=1):
            assert tilefall.figures([puzzle]) and gc.isenabled() == collects
