#!/usr/bin/env python3
"""Prints how the two- and three-movers of some sets differ from people's.

Usage: scripts/likeness.py PEOPLES.jsonl SET..., with tilefall on PATH and scikit-learn installed.
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import pairwise
from statistics import fmean, median, pstdev

Board = list[list[int]]
Cells = dict[tuple[int, int], int]
Row = dict[str, float]


def run(*arguments: str, given: str = "") -> str:
    return subprocess.run(
        ["tilefall", *arguments], input=given, capture_output=True, text=True, check=True
    ).stdout


def mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def spread(values: list[int]) -> int:
    return max(values) - min(values)


def alike(cells: Cells, right: int, up: int) -> float:
    """The share of blocks whose colour recurs at this offset, if a block is there."""
    others = ((color, cells.get((x + right, y + up))) for (x, y), color in cells.items())
    return mean(color == other for color, other in others if other)


def looks(board: Board) -> Row:
    """What can be seen on a starting board."""
    used = [x for x, column in enumerate(board) if column]
    pile = board[used[0] : used[-1] + 1]
    heights = [len(column) for column in pile]
    steps = [abs(one - other) for one, other in pairwise(heights)] or [0]
    cells = {(x, y): color for x, column in enumerate(pile) for y, color in enumerate(column)}
    counts = list(Counter(cells.values()).values())
    groups = [[cell for cell in cells if cells[cell] == color] for color in set(cells.values())]
    weight = sum(x * len(column) for x, column in enumerate(board)) / len(cells)
    offsets = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2), (0, 3)]
    return {f"alike {offset}": alike(cells, *offset) for offset in offsets} | {
        "blocks": len(cells),
        "colours": len(counts),
        "threes": all(count % 3 == 0 for count in counts),
        "colours of three": mean(count == 3 for count in counts),
        "most of a colour": max(counts),
        "fewest of a colour": min(counts),
        "evenness": pstdev(counts),
        "width": len(pile),
        "highest": max(heights),
        "lowest": min(heights),
        "fill": len(cells) / len(pile) / max(heights),
        "roughness": mean(steps),
        "cliff": max(steps),
        "flat": mean(step == 0 for step in steps),
        "feet": heights.count(1),
        "stairs": sorted(heights) in (heights, heights[::-1]),
        "split": 0 in heights,
        "symmetry": heights == heights[::-1],
        "mirror": pile == pile[::-1],
        "twins": mean(cells.get((len(pile) - 1 - x, y)) == cells[x, y] for x, y in cells),
        "off centre": abs(weight - (len(board) - 1) / 2),
        "at a wall": used[0] == 0 or used[-1] == len(board) - 1,
        "colour width": mean(spread([x for x, _ in group]) for group in groups),
        "colour height": mean(spread([y for _, y in group]) for group in groups),
        "floor colours": len({column[0] for column in pile if column}) / len(used),
        "top colours": len({column[-1] for column in pile if column}) / len(used),
    }


SHARES: dict[str, Callable[[Row], float]] = {
    "greedy play always wins": lambda row: row["greedy_win_probability"] == 1,
    "it never wins": lambda row: row["greedy_win_probability"] == 0,
    "a large finale": lambda row: 2 * row["finale"] >= row["blocks"],
    "at most two ideas": lambda row: row["ideas"] <= 2,
    "every colour in threes": lambda row: row["threes"],
    "one peak": lambda row: row["peaks"] == 1,
    "symmetric outline": lambda row: row["symmetry"],
    "split pile": lambda row: row["split"],
    "mirrored colours": lambda row: row["mirror"],
}


def read(path: str) -> tuple[list[Row], list[Row]]:
    """Each level's looks, and its figures."""
    certified = run("certify", "mayan", path)
    levels = run("select", "--where", "moves >= 2", "--where", "moves <= 3", given=certified)
    columns = ["greedy_win_probability", "finale", "ideas", "peaks"]
    rows = csv.DictReader(run("report", given=levels).splitlines())
    figures = [{column: float(row[column]) for column in columns} for row in rows]
    return [looks(json.loads(line)["board"]) for line in levels.splitlines()], figures


def areas(peoples: list[Row], others: list[Row]) -> list[float]:
    """The AUC of a logistic regression and of a random forest: five folds, four times over."""
    # It has no type stubs.
    linear, ensemble, selection, pipeline, scaling = (
        import_module(f"sklearn.{name}")
        for name in ["linear_model", "ensemble", "model_selection", "pipeline", "preprocessing"]
    )
    regression = linear.LogisticRegression(C=0.3, class_weight="balanced", max_iter=500)
    forest = ensemble.RandomForestClassifier(
        min_samples_leaf=3, class_weight="balanced", random_state=0
    )
    rows = [list(row.values()) for row in peoples + others]
    labels = [1] * len(peoples) + [0] * len(others)
    folds = selection.RepeatedStratifiedKFold(n_repeats=4, random_state=0)
    return [
        selection.cross_val_score(model, rows, labels, cv=folds, scoring="roc_auc").mean()
        for model in [pipeline.make_pipeline(scaling.StandardScaler(), regression), forest]
    ]


def main(paths: list[str]) -> None:
    sets = [read(path) for path in paths]
    for path, (seen, figures) in zip(paths, sets, strict=True):
        print(f"{path}: {len(seen)} levels, median blocks {median(row['blocks'] for row in seen)}")
        rows = [one | other for one, other in zip(seen, figures, strict=True)]
        for name, share in SHARES.items():
            print(f"  {name}: {mean(map(share, rows)):.0%}")
        if seen is not sets[0][0]:
            print("  AUC, regression and forest: {:.2f} {:.2f}".format(*areas(sets[0][0], seen)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1:])
