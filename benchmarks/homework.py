"""`arshin assign` and `arshin grade` against one run of a lesson, in CPU seconds (Unix).

Usage: python benchmarks/homework.py [FOLDER]   (FOLDER keeps the files, to look at)
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

import nbformat
from nbclient import NotebookClient
from openpyxl import load_workbook

from arshin.archives import zipped
from arshin.course.tasks import lessons
from arshin.homework.key import read_key

REPEATS = 3
EXECUTED = 2  # notebooks that a real kernel runs; the others hold typed numbers


def seconds(*arguments: object) -> float:
    """The command's CPU time, with that of the kernels that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "arshin", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def submit(folder: Path) -> list[int]:
    """Write a zip laid out as Moodle's, with a third of the answers wrong. Returns the totals."""
    rng, files, totals = Random(0), {}, []
    for at, student in enumerate(read_key(folder / "acar.json").students):
        notebook = nbformat.read(folder / "telebeler" / f"{student.stem}.ipynb", 4)
        cells = [cell for cell in notebook.cells if cell.id.startswith("cavab")]
        totals.append(0)
        for cell, problem in zip(cells, student.problems.values(), strict=True):
            value = problem.answer if rng.random() < 2 / 3 else rng.choice(problem.slips).value
            typed = f"1 * {value}" if at < EXECUTED else f"{value:.{problem.unit.digits}f}"
            cell.source = cell.source.replace("...", typed)
            totals[-1] += value == problem.answer
        if at < EXECUTED:
            NotebookClient(notebook).execute()
        name = f"{student.name}_{at}_assignsubmission_file_/ev.ipynb"
        files[name] = json.dumps(notebook).encode()
    (folder / "cavablar.zip").write_bytes(zipped(files))
    return totals


def one_round(root: Path, students: int, chosen: list[str]) -> list[float]:
    """Median times of assign, grade and a run of lesson 03, taken in turn."""
    root.mkdir(parents=True)
    roster, first, times = root / "qrup.txt", root / "ev0", []
    roster.write_text("\n".join(f"Tələbə {n + 1:03}" for n in range(students)), encoding="utf-8")
    for repeat in range(REPEATS):
        assigning = seconds("assign", *chosen, "--roster", roster, "-o", root / f"ev{repeat}")
        if not repeat:
            totals = submit(first)
        sheet = root / f"qiymetler{repeat}.xlsx"
        grading = seconds(
            "grade", first / "cavablar.zip", "--key", first / "acar.json", "-o", sheet
        )
        assert [row[2] for row in load_workbook(sheet).active.values][1:] == totals
        times.append([assigning, grading, seconds("run", "03", "-o", root / f"{repeat}.ipynb")])
    return [median(column) for column in zip(*times, strict=True)]


with tempfile.TemporaryDirectory() as scratch:
    base = Path(sys.argv[1] if sys.argv[1:] else scratch)
    print(
        "| Students | Lessons | `assign` | `grade` | One run of lesson 03 |\n|---|---|---|---|---|"
    )
    for size in 40, 400:
        for count in 3, len(lessons()):
            figures = one_round(base / f"{size}-{count}", size, lessons()[:count])
            print(f"| {size} | {count} |", *(f"{time:.1f} |" for time in figures), flush=True)
