"""The command that the package is compared with: TILEFALL, or else the wheel's own."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

WHEEL_COMMAND = str(Path(sysconfig.get_path("scripts")) / "tilefall")
COMMAND = os.environ.get("TILEFALL", WHEEL_COMMAND)
PACKAGE = Path(__file__).resolve().parent.parent
GAP = {"board": [[1], [1], [], [1], []]}


def run(words: str, *more: str, given: str = "") -> subprocess.CompletedProcess[str]:
    command = [COMMAND, *words.split(), *more]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)


def output(words: str, *more: str, given: str = "") -> str:
    done = run(words, *more, given=given)
    assert done.returncode == 0, done.stderr
    return done.stdout


def parse(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]
