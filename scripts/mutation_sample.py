#!/usr/bin/env python3
"""Mutates a seeded sample of src/engine and src/solve, and judges each by corpus replay alone.

Usage: scripts/mutation_sample.py WORK_FOLDER > reports/mutants.csv

Needs cargo-mutants. A mutant that WORK_FOLDER records as caught or unviable is not tried again, so
after adding to the corpus only the survivors run. Each survivor needs a line in
fuzz/survivors.csv that says why it changes no result, or the exit code is 1.
"""

import csv
import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEED = "1"
SAMPLE = 200
SCOPE = ["--no-default-features", "--file", "src/engine/**", "--file", "src/solve/**"]
OUTCOMES = {"CaughtMutant": "caught", "Timeout": "hangs", "Unviable": "unviable"}


def sample() -> list[str]:
    command = ["cargo", "mutants", "--list", *SCOPE]
    names = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    print(f"sampling {SAMPLE} of {len(names)} mutants", file=sys.stderr)
    names.sort(key=lambda name: hashlib.sha256((SEED + name).encode()).digest())
    return sorted(names[:SAMPLE])


def judge(names: list[str], work: Path) -> dict[str, str]:
    unwanted = shutil.ignore_patterns("target", ".git")
    shutil.copytree(ROOT, work / "tree", ignore=unwanted, dirs_exist_ok=True, copy_function=shutil.copy)
    escaped = (re.sub(r"[^\w <>:;/,'!=%]", lambda sign: "\\" + sign[0], name) for name in names)
    options = ["--profile", "mutants", "--timeout", "12", "--in-place"]
    command = ["cargo", "mutants", *SCOPE, *options, "--re", f"^({'|'.join(escaped)})$"]
    replay = ["--output", str(work), "--cargo-arg=--test=corpus"]
    subprocess.run([*command, *replay], cwd=work / "tree", stdout=sys.stderr, check=False)
    outcomes = json.loads((work / "mutants.out/outcomes.json").read_text())["outcomes"]
    return {
        outcome["scenario"]["Mutant"]["name"]: OUTCOMES.get(outcome["summary"], "survives")
        for outcome in outcomes
        if outcome["scenario"] != "Baseline"
    }


def main(work: Path) -> int:
    work.mkdir(exist_ok=True)
    record = work / "verdicts.json"
    verdicts: dict[str, str] = json.loads(record.read_text()) if record.exists() else {}
    names = sample()
    if open_names := [name for name in names if verdicts.get(name, "survives") == "survives"]:
        verdicts |= judge(open_names, work)
        record.write_text(json.dumps(verdicts))
    with (ROOT / "fuzz/survivors.csv").open() as lines:
        reasons = {row["mutant"]: row["why_no_result_changes"] for row in csv.DictReader(lines)}
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["mutant", "outcome", "why_no_result_changes"])
    table.writerows([name, verdicts[name], reasons.get(name, "")] for name in names)
    return int(any(verdicts[name] == "survives" and name not in reasons for name in names))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve()))
