"""Reckon how long each sitting of a lesson takes a reader. The lessons state these times.

Usage: python scripts/lesson_time.py notebooks/01_metrikler.ipynb ...
"""

import re
import sys
from collections import Counter
from pathlib import Path

import nbformat

from arshin.course import cells

MINUTES = {"words": 1 / 100, "code": 2, cells.EXERCISE: 6, cells.EXPLORER: 4}
NOT_READ = (cells.PARAMETERS, cells.SET_UP, cells.FIGURE, cells.QUIZ)


def sittings(path):
    """For each sitting, its words, code cells, exercises and explorers. The summary ends them."""
    counts = [Counter()]
    for cell in nbformat.read(path, as_version=4).cells:
        if cells.has_tag(cell, cells.SUMMARY):
            break
        if cell.cell_type == "markdown":
            counts[-1]["words"] += sum(bool(re.search(r"\w", word)) for word in cell.source.split())
        elif not any(cells.has_tag(cell, tag) for tag in NOT_READ):
            counts[-1][next((kind for kind in MINUTES if cells.has_tag(cell, kind)), "code")] += 1
        if cells.has_tag(cell, cells.SITTING_END):
            counts.append(Counter())
    return counts


def minutes(sitting):
    return sum(MINUTES[kind] * count for kind, count in sitting.items())


def stated(sitting):
    """The time as a lesson states it: to the nearest five minutes."""
    return 5 * int(minutes(sitting) / 5 + 0.5)


if __name__ == "__main__":
    total = Counter()
    for path in map(Path, sys.argv[1:]):
        for sitting in sittings(path):
            print(
                f"{path.stem:28} {minutes(sitting):5.1f} min → {stated(sitting)}  {dict(sitting)}"
            )
            total += sitting
    print(f"{'all':28} {minutes(total):5.1f} min  {dict(total)}")
