"""Time `arshin report` from start to finish, beside another checkout's if one is given.

    python benchmarks/report.py [--against SRC] [--reasons ROWS] [ROWS ...]

SRC is the other checkout's `src` folder. CPU time and peak memory include any child process.
"""

import argparse
import os
import subprocess
import sys
import time
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
import numpy as np
import pandas as pd
import psutil
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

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


def run_report(source: str | None, arguments: list[str], exit_code: int = 0) -> tuple[float, float]:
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
    if process.returncode != exit_code:
        sys.exit(process.stderr.read().decode())
    return sum(psutil.Process().cpu_times()[2:4]) - before, peak / 1e6


def show(name: str, arguments: list[str], against: str | None, exit_code: int = 0) -> None:
    runs = [run_report(source, arguments, exit_code) for source in dict.fromkeys([None, against])]
    spent = "  against ".join(f"{cpu:6.2f} s {memory:5.0f} MB" for cpu, memory in runs)
    print(f"{name:<40}{spent}", flush=True)


def time_reports(rows: int, against: str | None) -> None:
    table, targets = make_table(rows)
    for kind, options in TARGETS.items():
        table.assign(y=targets[kind]).to_csv("table.csv", sep=";", decimal=",", index=False)
        show(f"{rows} rows, {kind}", ["table.csv", "--target", "y", *options], against)
    show(f"{rows} rows, a mistyped column", ["table.csv", "--target", "yy"], against, exit_code=1)
    show("a missing file", ["none.csv", "--target", "y"], against, exit_code=1)


def time_reasons(rows: int, against: str | None) -> None:
    """Boosters of 100 trees on 20 columns. The reasons cost what they add to the report."""
    table, targets = make_table(2000 + rows)
    X = table.filter(like="x").drop(columns="tarix")
    in_logs = TransformedTargetRegressor(
        HistGradientBoostingRegressor(), func=np.log, inverse_func=np.exp
    )
    models = {
        "classifier": (HistGradientBoostingClassifier(), (targets["numeric"] > 0).astype(int)),
        "log target": (in_logs, np.exp(12 + targets["numeric"] / 10).round()),
    }
    for name, (model, y) in models.items():
        joblib.dump(model.fit(X[:2000], y[:2000]), "model.joblib")
        X.assign(y=y)[2000:].to_csv("table.csv", index=False)
        arguments = ["table.csv", "--target", "y", "--model", "model.joblib"]
        show(f"{rows} rows, {name}", arguments, against)
        show(f"{rows} rows, {name}, --reasons", [*arguments, "--reasons", "why.xlsx"], against)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", type=int, nargs="*", default=[4000])
    parser.add_argument("--reasons", type=int, metavar="ROWS")
    parser.add_argument("--against", type=lambda source: str(Path(source).resolve()))
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch, chdir(scratch):
        for size in asked.rows:
            time_reports(size, asked.against)
        if asked.reasons:
            time_reasons(asked.reasons, asked.against)
