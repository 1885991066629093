"""Each lesson's time and memory on one core, and how quickly its explorers answer (Linux).

Usage: python benchmarks/lessons.py [NN ...]
"""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
START = f"""
import runpy
_probe = runpy.run_path({os.fspath(ROOT / "tests/course/probe.py")!r})["Probe"](False)
"""
FINISH = """
import pathlib, re, time
_finished = time.time()
_peak = int(re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
_moves = []
for _explorer in _probe.explorers:
    for _name, _control in _explorer.scene.controls.items():
        for _value in (_control.options[0], _control.options[-1]):
            _began = time.perf_counter()
            _explorer.scene.render({**_explorer.values, _name: _value})
            _moves.append(time.perf_counter() - _began)
print(_finished, _peak / 1024, max(_moves))
"""

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
print("| Lesson | Seconds | Peak MB | Slowest move, ms |\n|---|---|---|---|")
for path in sorted((ROOT / "notebooks").glob("[0-9]*.ipynb")):
    if "_layihe_" in path.name:  # its cells are blank
        continue
    if sys.argv[1:] and path.name.split("_")[0] not in sys.argv[1:]:
        continue
    notebook = nbformat.read(path, as_version=4)
    start, finish = map(nbformat.v4.new_code_cell, (START, FINISH))
    notebook.cells = [start, *notebook.cells, finish]
    began = time.time()
    NotebookClient(notebook, coalesce_streams=True).execute()
    finished, peak, move = map(float, notebook.cells[-1].outputs[-1].text.split())
    print(f"| {path.stem} | {finished - began:.1f} | {peak:.0f} | {move * 1000:.0f} |", flush=True)
