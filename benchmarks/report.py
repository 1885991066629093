"""Time `arshin report` from start to finish, beside another checkout's if one is given.

    python benchmarks/report.py [--against SRC] [ROWS ...]

SRC is the other checkout's `src` folder. The tables have 30 columns. CPU time includes the
notebook's kernel; memory is the peak of the command and its kernel together.
"""

import argparse
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

TARGETS = {
    "binary": ["--positive", "bəli"],
    "five classes": [],
    "numeric": [],
    "score": ["--positive", "bəli", "--score", "x0"],
}


def make_table(rows: int) -> tuple[pd.DataFrame, dict[str, np.ndarray]]:
    """An identifier, a date, 20 numbers with gaps and 7 labels; and a target of each kind."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 20)).round(4)
    signal = x[:, :8].sum(axis=1) + 2 * x[:, 8] * x[:, 9] + 2 * random.normal(size=rows)
    x[random.random(x.shape) < 0.02] = np.nan
    table = pd.DataFrame(x).add_prefix("x")
    table["id"] = [f"M{row:07}" for row in range(rows)]
    days = pd.date_range("2020-01-01", periods=1500).strftime("%d.%m.%Y")
    table["tarix"] = random.choice(days, rows)
    for levels in (2, 3, 5, 8, 12, 30, 60):
        table[f"növ{levels}"] = random.choice([f"şəhər {k}" for k in range(levels)], rows)
    binary = np.where(signal > 4, "bəli", "xeyr")
    five = np.array(list("ABCDE"))[np.digitize(signal, [-4, -1, 1, 4])]
    return table, dict(zip(TARGETS, [binary, five, signal.round(2), binary], strict=True))


def run_report(source: str | None, *arguments: str) -> tuple[float, float]:
    """The command's CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "arshin", "report", *arguments, "--force"]
    environment = os.environ | ({"PYTHONPATH": source} if source else {})
    before, peak = sum(psutil.Process().cpu_times()[2:4]), 0
    process = psutil.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(process.stderr.read().decode())
    return sum(psutil.Process().cpu_times()[2:4]) - before, peak / 1e6


def measure(rows: int, folder: Path, against: str | None) -> None:
    table, targets = make_table(rows)
    file, page = folder / "table.csv", folder / "report.html"
    for kind, options in TARGETS.items():
        table.assign(y=targets[kind]).to_csv(file, sep=";", decimal=",", index=False)
        arguments = [str(file), "--target", "y", *options, "-o", str(page)]
        runs = [run_report(source, *arguments) for source in dict.fromkeys([None, against])]
        spent = "  against ".join(f"{cpu:5.1f} s {memory:5.0f} MB" for cpu, memory in runs)
        print(f"{rows:>9} rows  {kind:<13}{spent}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", type=int, nargs="*", default=[4_000, 100_000])
    parser.add_argument("--against")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for size in asked.rows:
            measure(size, Path(scratch), asked.against)
