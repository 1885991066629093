"""Build a JupyterLite site that asks nothing of other hosts, for site_speed.py.

Usage: python benchmarks/site_peer.py PYODIDE FOLDER

Run it where jupyterlite-core and jupyterlite-pyodide-kernel are installed. PYODIDE is the folder
of the npm package. That has no wheels, so those that the kernel loads are fetched with pip.
"""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

DOWNLOAD = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
BROWSER = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def fetch(requirement, folder):
    before = set(folder.glob("*.whl"))
    subprocess.run([*DOWNLOAD, *BROWSER, "-d", folder, requirement], check=True)
    (wheel,) = set(folder.glob("*.whl")) - before
    return wheel


with TemporaryDirectory() as scratch:
    pyodide = shutil.copytree(sys.argv[1], Path(scratch, "static", "pyodide"))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    wanted = ["micropip", "ipython", "jedi", "numpy"]
    for name in wanted:
        entry = lock["packages"][name]
        needs = (need.lower().replace("_", "-") for need in entry["depends"])
        wanted += [need for need in needs if need not in wanted]
        wheel = fetch(name if name == "numpy" else f"{name}=={entry['version']}", pyodide)
        entry.update(file_name=wheel.name, sha256=sha256(wheel.read_bytes()).hexdigest())
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))
    build = ["build", f"--piplite-wheels={fetch('comm', Path(scratch))}"]
    output = f"--output-dir={Path(sys.argv[2]).resolve()}"
    subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", *build, output], cwd=scratch, check=True
    )
