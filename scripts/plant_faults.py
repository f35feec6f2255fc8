#!/usr/bin/env python3
"""Plants subtle faults in a copy of the crate and times how long libFuzzer takes to find each.

Usage: scripts/plant_faults.py [WORK_FOLDER] > reports/planted-faults.csv

The copy is built once. Each faulty expression stands beside the real one, and an environment
variable switches exactly one of them on for a run. Each fault gets five runs with different
seeds, and each run starts from an empty corpus.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
FAULTS: list[dict[str, str]] = tomllib.loads((ROOT / "fuzz/planted.toml").read_text())["fault"]
SECONDS_ALLOWED = 60
SEEDS = range(1, 6)
SWITCH = """
#[doc(hidden)]
pub fn planted(fault: usize) -> bool {
    static CHOSEN: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED").ok()?.parse().ok());
    *CHOSEN == Some(fault)
}
"""


def plant(copy: Path) -> None:
    for folder in ["src", "build", "benches", "examples", "fuzz/src", "fuzz/fuzz_targets"]:
        shutil.copytree(ROOT / folder, copy / folder, dirs_exist_ok=True, copy_function=shutil.copy)
    for name in ["Cargo.toml", "Cargo.lock", "fuzz/Cargo.toml", "fuzz/Cargo.lock"]:
        shutil.copy(ROOT / name, copy / name)
    with (copy / "src/lib.rs").open("a") as lib:
        lib.write(SWITCH)
    for number, fault in enumerate(FAULTS):
        path, real, faulty = copy / fault["file"], fault["real"], fault["faulty"]
        source = path.read_text()
        if source.count(real) != 1:
            sys.exit(f"{fault['file']} must hold {real!r} exactly once")
        switched = f"(if crate::planted({number}) {{ {faulty} }} else {{ {real} }})"
        path.write_text(source.replace(real, switched))


class Run(NamedTuple):
    found_mismatch: bool
    seconds: float
    executions: str
    reach: str


def fuzz(binary: Path, planted: str, seed: int, seconds: int) -> Run:
    options = ["-max_len=256", "-entropic_scale_per_exec_time=1", "-print_final_stats=1"]
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as empty:
        reach = Path(empty, "reach")
        reach.touch()
        log = subprocess.run(
            [binary, *options, f"-seed={seed}", f"-max_total_time={seconds}", "-timeout=20"],
            cwd=empty,
            env={
                **os.environ,
                "PLANTED": planted,
                "RUST_BACKTRACE": "0",
                "TILEFALL_REACH": "reach",
            },
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        ).stderr
        executions = re.findall(r"number_of_executed_units: (\d+)", log)
        return Run("MISMATCH" in log, time.monotonic() - started, executions[-1], reach.read_text())


def main(copy: Path) -> int:
    plant(copy)
    flags = ["--sanitizer", "none", "--release", "--no-trace-compares", "--codegen-units", "1"]
    subprocess.run(["cargo", "fuzz", "build", *flags], cwd=copy, check=True)
    [binaries] = (copy / "fuzz/target").glob("*/release")
    targets = {fault["target"] for fault in FAULTS}
    controls = {target: fuzz(binaries / target, "none", 1, 2) for target in targets}
    for target, control in controls.items():
        if control.found_mismatch:
            sys.exit(f"{target} fails with no fault switched on")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["fault", "file", "target", "seed", "found", "seconds", "executions"])
    missed = 0
    for number, fault in enumerate(FAULTS):
        if "backend" in fault and fault["backend"] not in controls[fault["target"]].reach:
            print(f"skipped on this CPU: {fault['name']}", file=sys.stderr)
            continue
        for seed in SEEDS:
            run = fuzz(binaries / fault["target"], str(number), seed, SECONDS_ALLOWED)
            place = [fault["name"], fault["file"], fault["target"], seed]
            table.writerow([*place, int(run.found_mismatch), f"{run.seconds:.1f}", run.executions])
            sys.stdout.flush()
            missed += not run.found_mismatch
    return int(missed > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()))
