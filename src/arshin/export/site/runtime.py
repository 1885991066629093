"""The Python that the site carries: Pyodide, numpy, and what needs no more of the package."""

import gzip
import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import cached_property
from typing import Any
from zipfile import ZipFile

from arshin.archives import zipped
from arshin.export.site.tools import Tools
from arshin.notebook.lessons import PACKAGE

SITE_MODULES = [
    *["export/__init__.py", "export/parts.py", "notebook/__init__.py", "notebook/code.py"],
    *(f"export/site/{name}.py" for name in ("__init__", "browser", "sheet", "rehearsal")),
]
_CORE = ["*.py", "course/*.py", "data/*.py", "metrics/*.py", "shapley/*.py", *SITE_MODULES]
_LESSONS = ["course/lessons/**/*.py"]
_REVIEW = ["course/review/*.py", "course/lessons/*/homework.py", "course/lessons/*/quiz.toml"]
_REVIEW += ["tables/__init__.py", "tables/numbers.py"]
_IPYTHON = {
    "IPython/__init__.py": b"",
    "IPython/display.py": b"from arshin.export.site.sheet import display",
}
_NEVER_IMPORTED = ("/tests/", "/f2py/", "/include/", "/_examples/", "_tests.", ".pyi", ".a")


def _files(patterns: Iterable[str], without: Iterable[str] = ()) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in PACKAGE.glob(pattern))
    kept = (path for path in paths if path.name not in without)
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in kept}


class Runtime:
    """Archives that are small whether or not the host compresses, and quick to start from."""

    def __init__(self, tools: Tools) -> None:
        self.tools = tools
        self._pyodide = tools.folder / "node_modules" / "pyodide"
        self._core = zipped(_files(_CORE) | _IPYTHON)
        self.lessons = zipped(_files(_LESSONS, without=("figures.py", "homework.py", "steps.py")))
        self.review = zipped(_files(_REVIEW))

    @property
    def interpreter(self) -> bytes:
        """Pyodide's WebAssembly, gzipped."""
        wasm = (self._pyodide / "pyodide.asm.wasm").read_bytes()
        return self.tools.cached("wasm.gz", b"", lambda: gzip.compress(wasm, mtime=0))

    @cached_property
    def libraries(self) -> list[bytes]:
        """The standard library, numpy and the package without its lessons, precompiled."""
        compiled = self.tools.cached("libraries.json", self._core, self._precompiled)
        return list(map(b64decode, json.loads(compiled)))

    def _precompiled(self) -> bytes:
        with ZipFile(next(self.tools.folder.glob("numpy-*.whl"))) as wheel:
            names = (n for n in wheel.namelist() if not any(s in n for s in _NEVER_IMPORTED))
            numpy = zipped({name: wheel.read(name) for name in names})
        plain = [(self._pyodide / "python_stdlib.zip").read_bytes(), numpy, self._core]
        archives = [b64encode(archive).decode() for archive in plain]
        return json.dumps(self._ask(plain[1:], call="precompile", archives=archives)).encode()

    def rehearse(self, lessons: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """What these lessons' steps give in this Python."""
        return self._ask([*self.libraries[1:], self.lessons], call="rehearse", lessons=lessons)

    def _ask(self, packages: list[bytes], **request: Any) -> Any:
        encoded = [b64encode(archive).decode() for archive in packages]
        return self.tools.node("python", {"packages": encoded, "request": request})
