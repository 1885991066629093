"""Time `read_table` beside pandas, and `arshin report` from start to finish.

    python benchmarks/report.py [ROWS ...]

The tables have 30 columns. CPU time includes the notebook's kernel; memory is the peak of the
command and its kernel together.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

from arshin import read_table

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


def cpu_seconds(work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def run_report(*arguments: str) -> str:
    """The command's CPU time and peak memory."""
    command = [sys.executable, "-c", "from arshin.cli import main; main()", "report", *arguments]
    before = sum(psutil.Process().cpu_times()[2:4])
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(process.stderr.read().decode())
    return f"{sum(psutil.Process().cpu_times()[2:4]) - before:5.1f} s  {peak / 1e6:5.0f} MB"


def measure(rows: int, folder: Path) -> None:
    table, targets = make_table(rows)
    file, page = folder / "table.csv", folder / "report.html"
    for kind, options in TARGETS.items():
        table.assign(y=targets[kind]).to_csv(file, sep=";", decimal=",", index=False)
        if kind == "binary":
            ours = cpu_seconds(lambda: read_table(file))
            theirs = cpu_seconds(lambda: pd.read_csv(file, sep=";", decimal=","))
            print(
                f"{rows:>9} rows  read_table {ours:.2f} s, read_csv told the format {theirs:.2f} s"
            )
        spent = run_report(str(file), "--target", "y", *options, "-o", str(page))
        print(f"{rows:>9} rows  report, {kind:<13}{spent}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for size in map(int, sys.argv[1:] or [4_000, 100_000]):
            measure(size, Path(scratch))
