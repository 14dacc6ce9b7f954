#!/usr/bin/env python3
"""Holds the estimator to the accuracy in `accuracy.toml`, and prints each row's figures.

Usage: accuracy.py SHARED CLI [WORD...]

SHARED is the folder with the measuring corpora and their scorers. With words, only the rows whose names hold one run.
"""

import json
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any


def measure(shared: Path, cli: Path, command: str) -> dict[str, float]:
    scorer, *words = shlex.split(command)
    arguments = [str(shared / "data" / f"{word[1:]}.jsonl.gz") if word.startswith("@") else word for word in words]
    line = [sys.executable, str(shared / "tools" / scorer), *arguments, "--cli", str(cli)]
    figures = json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout.splitlines()[0])
    del figures["method"]
    return figures


def misses(row: dict[str, Any], figures: dict[str, float]) -> list[str]:
    low = [f"{name} is under {limit}" for name, limit in row.get("least", {}).items() if figures[name] < limit]
    return low + [f"{name} is over {limit}" for name, limit in row.get("most", {}).items() if figures[name] > limit]


def main() -> None:
    shared, cli, wanted = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    failures = []
    for name, row in rows.items():
        if any(word in name for word in wanted) if wanted else not row.get("slow"):
            figures = measure(shared, cli, row["run"])
            print(f"{name}:", ", ".join(f"{key} {value}" for key, value in figures.items()), flush=True)
            failures += [f"{name}: {miss}" for miss in misses(row, figures)]
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
