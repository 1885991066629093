"""A full build of the site against a rebuild after a change to one lesson.

Usage: python benchmarks/site_build.py FOLDER

It builds from a copy of the package and the notebooks, and empties the site's cache of runs.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from arshin.export.site.tools import Tools

ROOT = Path(__file__).parents[1]
CHANGED = "src/arshin/course/lessons/lesson08/figures.py"


def build(copy):
    """CPU seconds, with the kernels' and Node.js's, and seconds by the clock."""
    command = [sys.executable, "-m", "arshin", "export", "site", sys.argv[1]]
    before = os.times()
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(copy / "src")}, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed


with TemporaryDirectory() as folder:
    copy = Path(folder)
    for name in ("src", "notebooks"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("node_modules"))
    shutil.rmtree(Tools().cache)
    full = build(copy)
    with (copy / CHANGED).open("a") as file:
        file.write("# changed\n")
    again = build(copy)
for unit, first, second in zip(("CPU", "clock"), full, again, strict=True):
    print(f"{unit}: full {first:.0f} s, after one lesson {second:.0f} s, {second / first:.2f}")
