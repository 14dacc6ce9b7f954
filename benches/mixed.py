#!/usr/bin/env python3
"""Dates four corpora of unrelated years in one project, and each alone, and prints how many points each loses.

Usage: mixed.py SHARED CLI. It fails if any loses more than two.
"""

import datetime
import gzip
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SCORED = ["chronam-1916", "reuters-2007-2008", "allsides-2012-2015", "reuters-21578"]
BESIDE = ["wikinews-en", "pm-australia"]
SIZE, DATED_SHARE, TOLERANCE_DAYS, MOST_LOSS = 10_000, 0.2, 7, 2.0

Row = dict[str, str]


def drawn(shared: Path, name: str) -> list[Row]:
    """Each has its true date under `truth`, and a fifth have it under `date` too."""
    with gzip.open(shared / "data" / "corpora" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        articles = list({article["text"]: article for article in map(json.loads, lines)}.values())
    random.Random(1).shuffle(articles)
    articles = articles[:SIZE]
    rows = [
        {"id": f"{name}/{number}", "title": article["title"], "text": article["text"], "truth": article["date"]}
        for number, article in enumerate(articles)
    ]
    return [
        {**row, "date": row["truth"]} if number < DATED_SHARE * len(rows) else row for number, row in enumerate(rows)
    ]


def estimates(cli: Path, rows: list[Row]) -> dict[str, str | None]:
    with tempfile.TemporaryDirectory() as scratch:
        task, project = Path(scratch) / "task.jsonl", Path(scratch) / "task.dateline"
        shuffled = random.Random(2).sample(rows, len(rows))
        task.write_text("".join(json.dumps({k: v for k, v in row.items() if k != "truth"}) + "\n" for row in shuffled))
        steps = [["import", project, task], ["estimate", project, "--tolerance", TOLERANCE_DAYS], ["export", project]]
        outputs = [subprocess.run([cli, *map(str, step)], check=True, capture_output=True).stdout for step in steps]
    return {answer["id"]: answer["estimate"] for answer in map(json.loads, outputs[-1].splitlines())}


def hit_rate(rows: list[Row], answers: dict[str, str | None]) -> float:
    def is_hit(row: Row) -> bool:
        answer, day = answers[row["id"]], datetime.date.fromisoformat
        return answer is not None and abs((day(answer) - day(row["truth"])).days) <= TOLERANCE_DAYS

    hidden = [row for row in rows if "date" not in row]
    return 100 * sum(map(is_hit, hidden)) / len(hidden)


def main() -> None:
    shared, cli = Path(sys.argv[1]), Path(sys.argv[2])
    corpora = {name: drawn(shared, name) for name in SCORED + BESIDE}
    together = estimates(cli, [row for rows in corpora.values() for row in rows])
    losses = []
    for name in SCORED:
        alone, mixed = hit_rate(corpora[name], estimates(cli, corpora[name])), hit_rate(corpora[name], together)
        print(f"mixed-{name}: alone {alone:.1f}, together {mixed:.1f}", flush=True)
        losses.append(alone - mixed)
    sys.exit(f"A corpus loses more than {MOST_LOSS} points." if max(losses) > MOST_LOSS else None)


if __name__ == "__main__":
    main()
