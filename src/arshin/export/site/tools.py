"""Node.js and the libraries of web/, which are fetched once and kept in Jupyter's data folder."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir

from arshin.checks import ArshinError
from arshin.notebook.files import write_files
from arshin.notebook.fingerprint import digest

WEB = Path(__file__).with_name("web")
# numpy's own build for the Pyodide of web/package.json.
NUMPY = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


class Tools:
    """A copy of web/ with its libraries and numpy's wheel, and a cache of what they have made."""

    def __init__(self) -> None:
        if not (shutil.which("node") and shutil.which("npm")):
            raise ArshinError(
                "Saytı yığmaq üçün Node.js (20 və ya daha yeni) lazımdır, amma tapılmadı. "
                "Onu nodejs.org saytından quraşdırın və əmri təkrarlayın."
            )
        wanted = digest((WEB / "package.json").read_bytes() + str(NUMPY).encode())
        self.folder = Path(jupyter_data_dir(), "arshin", f"site-{wanted}")
        self.cache = self.folder / "cache"
        self.cache.mkdir(parents=True, exist_ok=True)
        ignored = shutil.ignore_patterns("node_modules")
        shutil.copytree(WEB, self.folder, dirs_exist_ok=True, ignore=ignored)
        shutil.copy(WEB.parents[1] / "templates" / "cells.css", self.folder / "src")
        if not any(self.folder.glob("numpy-*.whl")):  # the last thing to arrive
            self._run(["npm", "install", "--omit=dev", "--no-audit", "--no-fund"])
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            self._run([*pip, *NUMPY])

    def node(self, task: str, argument: Any) -> Any:
        """The result of a task of web/build.mjs."""
        return json.loads(self._run(["node", "build.mjs", task], json.dumps(argument)))

    def cached(self, name: str, source: bytes, make: Callable[[], bytes]) -> bytes:
        """What `make` gives. It is made again only when `source` has changed."""
        path = self.cache / f"{digest(source)}-{name}"
        if not path.exists():
            for outdated in self.cache.glob(f"*-{name}"):
                outdated.unlink()
            write_files({path: make()})
        return path.read_bytes()

    def licences(self) -> bytes:
        """The notices of the libraries that the site carries."""
        modules = self.folder / "node_modules"
        carried = ["@codemirror", "@fontsource", "@lezer", "@marijn", "minisearch"]
        carried += ["crelt", "style-mod", "w3c-keyname"]  # CodeMirror's own needs
        notices = sorted(path for name in carried for path in (modules / name).rglob("LICENSE*"))
        texts = [f"{path.parent.name}\n\n{path.read_text(encoding='utf-8')}" for path in notices]
        pyodide = "pyodide\n\nMozilla Public License 2.0; source: github.com/pyodide/pyodide"
        return "\n\n\n".join([pyodide, *texts]).encode()

    def _run(self, command: list[str], given: str = "") -> str:
        program = [shutil.which(command[0]) or command[0], *command[1:]]
        done = subprocess.run(
            program, cwd=self.folder, input=given, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise ArshinError(
                f"Sayt yığılmadı: «{' '.join(command[:3])}» xəta verdi. İlk yığım üçün internet "
                f"lazımdır. Proqramın öz sözləri:\n{done.stderr.strip()[-1500:]}"
            )
        return done.stdout
