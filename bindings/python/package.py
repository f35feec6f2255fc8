#!/usr/bin/env python3
"""Builds the wheel and the sdist into target/wheels. It installs maturin for itself.

Its arguments go to `maturin build`, in place of --release.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent.parent / "target"
TOOLS = TARGET / "tools" / "maturin"
PROGRAMS = TOOLS / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *words: str) -> None:
    if code := subprocess.call([PROGRAMS / program, *words], cwd=HERE):
        sys.exit(code)


if __name__ == "__main__":
    if not any(PROGRAMS.glob("maturin*")):
        venv.create(TOOLS, with_pip=True)
        run("python", "-m", "pip", "install", "--quiet", "maturin>=1.10,<2")
    out = ["--out", str(TARGET / "wheels")]
    run("maturin", "build", "--locked", *out, *(sys.argv[1:] or ["--release"]))
    run("maturin", "sdist", *out)
