#!/usr/bin/env python3
"""Dates ten clippings of each undated, made-up scrapbook as `next` advises, and ten at random, and prints both hit rates.

Usage: advice.py SHARED CLI [CORPUS...]. It fails unless the advice wins by a point on each corpus.
"""

import datetime
import importlib
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BOOKS, SIZE, BY_HAND, TOLERANCE_DAYS, LEAST_GAIN = 10, 200, 10, 14, 1.0


def run(cli: Path, *words: object) -> str:
    return subprocess.run([cli, *map(str, words)], check=True, capture_output=True, text=True).stdout


def hits(cli: Path, project: Path, truth: dict[str, str], by_hand: list[str]) -> int:
    for identifier in by_hand:
        run(cli, "decide", project, identifier, truth[identifier])
    run(cli, "estimate", project, "--tolerance", TOLERANCE_DAYS)
    answers = [it for it in map(json.loads, run(cli, "export", project).splitlines()) if it["id"] not in by_hand]
    day = datetime.date.fromisoformat
    errors = [abs((day(it["estimate"]) - day(truth[it["id"]])).days) for it in answers if it["estimate"]]
    return sum(error <= TOLERANCE_DAYS for error in errors)


def both_ways(cli: Path, book: list[dict[str, str]], rng: random.Random) -> tuple[int, int]:
    rows = [
        {"id": f"c{index}", "title": it["title"], "text": it["text"], "container": "Book", "position": index // 5 + 1}
        for index, it in enumerate(book)
    ]
    truth = {f"c{index}": article["date"] for index, article in enumerate(book)}
    with tempfile.TemporaryDirectory() as scratch:
        sheet, advised, drawn = (Path(scratch) / name for name in ("book.jsonl", "a.dateline", "b.dateline"))
        sheet.write_text("".join(json.dumps(row) + "\n" for row in rows))
        run(cli, "import", advised, sheet)
        run(cli, "estimate", advised, "--tolerance", TOLERANCE_DAYS)
        shutil.copy(advised, drawn)
        advice = [it["id"] for it in json.loads(run(cli, "next", advised, "--count", BY_HAND, "--json"))["next"]]
        return hits(cli, advised, truth, advice), hits(cli, drawn, truth, rng.sample(sorted(truth), BY_HAND))


def main() -> None:
    shared, cli, gains = Path(sys.argv[1]), Path(sys.argv[2]), []
    sys.path.insert(0, str(shared / "tools"))
    box = importlib.import_module("box")
    for name in sys.argv[3:] or ["chronam-1916", "reuters-2007-2008", "allsides-2012-2015"]:
        articles, rng = box.articles_of([shared / "data" / "corpora" / f"{name}.jsonl.gz"]), random.Random(1)
        counts = [both_ways(cli, box.pasted_in(articles, SIZE, rng), rng) for _ in range(BOOKS)]
        advised, drawn = (100 * sum(side) / (BOOKS * (SIZE - BY_HAND)) for side in zip(*counts))
        print(f"advice-{name}: as advised {advised:.1f}, at random {drawn:.1f}", flush=True)
        gains.append(advised - drawn)
    sys.exit(f"The advice gains less than {LEAST_GAIN} point." if min(gains) < LEAST_GAIN else None)


if __name__ == "__main__":
    main()
