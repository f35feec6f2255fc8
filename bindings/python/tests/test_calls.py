"""The installed package says what the command line says."""

import io
import json
import re
import runpy
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import tilefall
from support import GAP, PACKAGE, WHEEL_COMMAND, output, parse, run

ORDERS: list[tuple[str, dict[str, Any]]] = [
    ("mayan --moves 4", {"moves": 4}),
    ("mayan --moves 1..3 --variant move-the-box", {"moves": (1, 3), "variant": "move-the-box"}),
    ("mayan --moves 2 --style crafted --stones 1", {"moves": 2, "style": "crafted", "stones": 1}),
    ("mayan --moves 2 --where ideas=1", {"moves": np.int64(2), "where": ["ideas=1"]}),
    ("same --size 8x6 --colors 4 --par 5000", {"size": "8x6", "colors": 4, "par": 5000}),
    ("same --clearable --scoring n^2", {"clearable": True, "scoring": "n^2"}),
]


@pytest.mark.parametrize(("words", "options"), ORDERS)
def test_puzzles_and_figures(words: str, options: dict[str, Any], tmp_path: Path) -> None:
    seed, path = 2**64 - 1, tmp_path / "set.jsonl"
    text = output(f"generate {words} --count 8 --seed {seed}")
    tilefall.write(path, tilefall.generate(words.split()[0], 8, seed, **options))
    assert path.read_bytes() == text.encode()
    assert tilefall.read(path) == parse(text)
    table = pd.DataFrame(tilefall.figures(parse(text)))
    report = pd.read_csv(io.StringIO(output("report", given=text)))
    assert list(table.columns) == list(report.columns)
    pd.testing.assert_frame_equal(table.fillna(np.nan), report, check_dtype=False, rtol=1e-14)
    assert (table.dtypes["moves"], table.dtypes["rating"]) == (np.int64, np.float64)


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
def test_the_examples_run(page: str, tmp_path: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


def test_the_environment_passes_check_env() -> None:
    runpy.run_path(str(PACKAGE / "examples" / "mayan_env.py"), run_name="__main__")


@pytest.mark.parametrize(
    "game",
    ["mayan", "mayan --size 10x12 --vertical --stones 0..4", "same", "same --scoring n --bonus 5"],
)
def test_play_under_the_fuzzer(game: str, tmp_path: Path) -> None:
    adapter = [sys.executable, str(PACKAGE / "tests" / "adapter.py")]
    words = f"fuzz {game} --illegal --cases 2000 --seed 1 --timeout 60"
    output(words, "-o", str(tmp_path), "--", *adapter)


def test_the_wheel_has_the_command() -> None:
    words = "generate mayan --moves 2 --count 3 --seed 1"
    assert subprocess.check_output([WHEEL_COMMAND, *words.split()], text=True) == output(words)
    assert subprocess.run([WHEEL_COMMAND, "verify"], input=b"{", check=False).returncode == 2


def test_single_levels() -> None:
    level = {**GAP, "name": "Lücke", "z": 2**70, "a": [1.5]}
    line = output("certify mayan --moves 3", given=json.dumps(level))
    puzzle = tilefall.certify(level, 3)
    assert puzzle is not None and list(puzzle.items()) == list(json.loads(line).items())
    assert tilefall.verify(puzzle) == {"verdict": "verified", "reason": None}
    assert tilefall.verify({**puzzle, "solutions": 2})["verdict"] == "false"
    assert tilefall.verify(puzzle, work=0)["verdict"] == "unverified"
    assert tilefall.svg(puzzle)._repr_svg_() == output("export --format svg -o -", given=line)
    assert [it["moves"] for it in tilefall.suggest(GAP, 2, "ideas = 1", [(0, 0)], 2)] == [2, 2]
    board = next(tilefall.generate("same", 1, 1, size="9x7"))
    best = output("optimize --work 9000 --seed 3", given=json.dumps(board))
    assert tilefall.optimize(board, work=9000, seed=3) == json.loads(best)


def test_puzzles_come_back_from_a_table() -> None:
    puzzles = [
        next(tilefall.generate("mayan", 1, 1, moves=2, variant=it)) for it in (None, "panel")
    ]
    puzzles[0]["name"] = 'a "NaN'
    table = pd.DataFrame(puzzles)
    records: Any = table.to_dict("records")
    assert tilefall.figures(records) == tilefall.figures(puzzles)
    row: Any = table.iloc[0]
    assert tilefall.hint(row, row["moves"] * 1.0) == puzzles[0]["solution"][0]
    misspelt: dict[str, Any] = {"colours": 3}
    with pytest.raises(ValueError, match="exclude, .*time_limit"):
        tilefall.generate("same", 1, **misspelt)


def test_exclude_takes_files_and_puzzles(tmp_path: Path) -> None:
    old = list(tilefall.generate("mayan", 5, 1, moves=2))
    tilefall.write(old, path := tmp_path / "old.jsonl")
    new = parse(output("generate mayan --moves 2 --count 5 --seed 1 --exclude", str(path)))
    assert list(tilefall.generate("mayan", 5, 1, moves=2, exclude=path)) == new
    assert list(tilefall.generate("mayan", 5, 1, moves=2, exclude=old)) == new


RUN = {"board": [[1], [1], [1], [], []], "moves": 1}
MISTAKES: list[tuple[str, Callable[[], object]]] = [
    ("generate mayan --moves 99 --count 1", lambda: tilefall.generate("mayan", 1, moves=99)),
    ("generate mayan --moves 3..1 --count 1", lambda: tilefall.generate("mayan", 1, moves=(3, 1))),
    ("generate same --count 1 --where x=1", lambda: tilefall.generate("same", 1, where="x=1")),
    ("certify mayan", lambda: tilefall.certify(RUN)),
    ("certify mayan --threads 0", lambda: tilefall.hint(RUN, threads=0)),
    ("verify", lambda: tilefall.verify(RUN)),
]


@pytest.mark.parametrize(("words", "mistake"), MISTAKES)
def test_messages(words: str, mistake: Callable[[], object]) -> None:
    with pytest.raises(ValueError) as raised:
        mistake()
    # The command line also names a flag's value, as in `--moves <N|A..B>`.
    assert str(raised.value) in re.sub(r" <[^>]*>'", "'", run(words, given=json.dumps(RUN)).stderr)


def test_a_failed_write_keeps_the_old_set(tmp_path: Path) -> None:
    (path := tmp_path / "set.jsonl").write_text("old")
    with pytest.raises(ValueError, match="^puzzles:2: missing field `format`"):
        tilefall.write(path, [*tilefall.generate("mayan", 1, 1, moves=1), GAP])
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
    with pytest.raises(ValueError, match="set.jsonl:1: "):
        tilefall.read(path)
    with pytest.raises(FileNotFoundError):
        tilefall.write(tmp_path / "no" / "set.jsonl", tilefall.generate("same", 1))
