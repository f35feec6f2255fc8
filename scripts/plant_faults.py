#!/usr/bin/env python3
"""Plants subtle faults in a copy of the workspace and times how long it takes to find each.

Usage: scripts/plant_faults.py [WORK_FOLDER] > reports/planted-faults.csv
       scripts/plant_faults.py --check     only checks that each fault still has its place

The copy is built once. Each faulty expression stands beside the real one, and an environment
variable switches exactly one of them on for a run. A fault with a fuzz target gets three runs with
different seeds, each from an empty corpus. Seconds are CPU time.
"""

import csv
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
FAULTS: list[dict[str, str]] = tomllib.loads((ROOT / "fuzz/planted.toml").read_text())["fault"]
SECONDS_ALLOWED = 60
SEEDS = range(1, 4)
SWITCH = """
#[doc(hidden)]
pub fn planted(fault: usize) -> bool {
    static CHOSEN: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED").ok()?.parse().ok());
    *CHOSEN == Some(fault)
}
"""
# A fault in the build script would need a build of its own, so the copy can load other tables when it runs.
BUILD_SCRIPT = "crates/solver/build.rs"
TABLES = ("crates/solver/src/mayan/bound/classic.rs", "TABLES.0.as_chunks()")
OTHER_TABLES = "OTHER.as_deref().unwrap_or(&TABLES.0).as_chunks()"
LOADER = """
static OTHER: std::sync::LazyLock<Option<Vec<u8>>> =
    std::sync::LazyLock::new(|| std::fs::read(std::env::var("PLANTED_TABLES").ok()?).ok());
"""


def planted_sources() -> dict[str, str]:
    expressions = {TABLES: OTHER_TABLES}
    for number, fault in enumerate(FAULTS):
        place = fault["file"], fault["real"]
        otherwise = expressions.get(place, fault["real"])
        switched = f"if crate::planted({number}) {{ {fault['faulty']} }} else {{ {otherwise} }}"
        expressions[place] = f"({switched})"
    sources = {file: (ROOT / file).read_text() for file, _ in expressions}
    for (file, real), expression in expressions.items():
        if sources[file].count(real) != 1:
            sys.exit(f"{file} must hold {real!r} exactly once")
        sources[file] = sources[file].replace(real, expression)
    sources[TABLES[0]] += LOADER
    for file in "crates/checker/src/lib.rs", "crates/solver/src/lib.rs", BUILD_SCRIPT:
        sources[file] = sources.get(file, (ROOT / file).read_text()) + SWITCH
    return sources


def plant(copy: Path) -> None:
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True)
    for file in tracked.splitlines():
        (copy / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, copy / file)
    for file, source in planted_sources().items():
        (copy / file).write_text(source)


class Binaries(NamedTuple):
    targets: Path
    unit_tests: Path
    table_builder: Path


def build(copy: Path) -> Binaries:
    def run(command: str) -> str:
        return subprocess.check_output(command.split(), cwd=copy, text=True)

    run("cargo fuzz build --sanitizer none --release --no-trace-compares --codegen-units 4")
    [targets] = (copy / "fuzz/target").glob("*/release")
    run(f"rustc --edition 2024 -O -A warnings {BUILD_SCRIPT} -o build-tables")
    messages = run("cargo test --lib -p tilefall-solver --no-run --message-format json")
    executables = [json.loads(line).get("executable") for line in messages.splitlines()]
    return Binaries(targets, Path(next(filter(None, executables))), copy / "build-tables")


class Run(NamedTuple):
    found: bool
    seconds: float
    executions: str
    reach: str


def cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def search(binaries: Binaries, fault: dict[str, str], planted: str, seed: int, limit: int) -> Run:
    command: list[str | Path]
    if "test" in fault:
        command = [binaries.unit_tests, fault["test"]]
    else:
        command = [binaries.targets / fault["target"], f"-seed={seed}", f"-max_total_time={limit}"]
        command += ["-max_len=256", "-entropic_scale_per_exec_time=1", "-print_final_stats=1"]
    with tempfile.TemporaryDirectory() as empty:
        reach = Path(empty, "reach")
        reach.touch()
        env = os.environ | {"PLANTED": planted, "RUST_BACKTRACE": "0", "TILEFALL_REACH": "reach"}
        if fault["file"] == BUILD_SCRIPT:
            env |= {"OUT_DIR": empty, "PLANTED_TABLES": "bounds.bin"}
            subprocess.check_output(binaries.table_builder, env=env)
        started = cpu_time()
        ended = subprocess.run(command, cwd=empty, env=env, capture_output=True, check=False)
        log = (ended.stdout + ended.stderr).decode(errors="replace")
        # A mismatch is a panic too, and so is a failed test.
        found = "panicked at" in log
        executions = "".join(re.findall(r"number_of_executed_units: (\d+)", log)[-1:])
        return Run(found, cpu_time() - started, executions, reach.read_text())


def finder(fault: dict[str, str]) -> str:
    return fault.get("target") or fault["test"]


def main(copy: Path) -> int:
    plant(copy)
    binaries = build(copy)
    one_of_each = {finder(fault): fault for fault in FAULTS}
    controls = {name: search(binaries, fault, "none", 1, 2) for name, fault in one_of_each.items()}
    for name, control in controls.items():
        if control.found:
            sys.exit(f"{name} fails with no fault switched on")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["fault", "file", "target", "seed", "found", "seconds", "executions"])
    missed = 0
    for number, fault in enumerate(FAULTS):
        if "backend" in fault and fault["backend"] not in controls[finder(fault)].reach:
            print(f"skipped on this CPU: {fault['name']}", file=sys.stderr)
            continue
        for seed in SEEDS if "target" in fault else [0]:
            run = search(binaries, fault, str(number), seed, SECONDS_ALLOWED)
            place = [fault["name"], fault["file"], finder(fault), seed or ""]
            table.writerow([*place, int(run.found), f"{run.seconds:.1f}", run.executions])
            sys.stdout.flush()
            missed += not run.found
    return int(missed > 0)


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        planted_sources()
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()))
