#!/usr/bin/env python3
"""Times `estimate` on one container of 10,000 and of 100,000 clippings whose texts say nothing, a tenth of them dated.

Usage: long_container.py CLI
"""

import datetime
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

CLIPPINGS_A_DAY = 5


def cpu_seconds(*words: object) -> float:
    before = os.times()
    subprocess.run([sys.argv[1], *map(str, words)], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def row(index: int, rng: random.Random) -> dict[str, object]:
    day = datetime.date(1890, 1, 1) + datetime.timedelta(index // CLIPPINGS_A_DAY + rng.randint(-2, 2))
    date = day.isoformat() if rng.random() < 0.1 else None
    return {
        "id": index,
        "text": f"Notice {index} from the parish.",
        "date": date,
        "container": "Book",
        "position": index,
    }


def main() -> None:
    for size in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as scratch:
            sheet, project, rng = Path(scratch) / "book.jsonl", Path(scratch) / "book.dateline", random.Random(1)
            sheet.write_text("".join(json.dumps(row(index, rng)) + "\n" for index in range(size)))
            cpu_seconds("import", project, sheet)
            print(f"{size} clippings: {cpu_seconds('estimate', project, '--tolerance', 7):.1f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
