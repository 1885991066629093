"""Runs in Pyodide, under Node.js, while the site is built."""

import json
import py_compile
import sys
from base64 import b64decode, b64encode
from importlib import import_module
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from arshin.archives import zipped
from arshin.export.site import browser
from arshin.export.site.sheet import Sheet

USUAL_IMPORTS = ["arshin.course.quiz", "numpy.random", "numpy.ma", "fractions", "statistics"]


def answer(request: str) -> str:
    """Run the call that a JSON request names."""
    arguments = json.loads(request)
    calls: dict[str, Any] = {"rehearse": rehearse, "precompile": precompile}
    return json.dumps(calls[arguments.pop("call")](**arguments))


def rehearse(lessons: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What each lesson's steps give here. An explorer that cannot move here stops the build."""
    results = []
    for lesson in lessons:
        sheet = Sheet(lesson["id"])
        results.append({step["id"]: sheet.run(step) for step in lesson["steps"]})
        for scene, places in lesson["explorers"]:
            browser.move(scene, places)
    return results


def precompile(archives: list[str]) -> list[str]:
    """Zips of modules, in base64, with what a page imports compiled so that no reader waits."""
    for name in USUAL_IMPORTS:
        import_module(name)
    return [b64encode(_precompiled(b64decode(archive))).decode() for archive in archives]


def _precompiled(archive: bytes) -> bytes:
    with ZipFile(BytesIO(archive)) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    for name in [name for name in files if name.endswith(".py")]:
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if module.startswith("arshin"):  # its source may be shown
            files[cache_from_source(name)] = _compiled(name, files[name])
        elif module in sys.modules:
            files[f"{name}c"] = _compiled(name, files.pop(name))
    return zipped(files)


def _compiled(name: str, source: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        text, code = Path(folder, "module.py"), Path(folder, "module.pyc")
        text.write_bytes(source)
        trusted = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(text), str(code), name, True, optimize=2, invalidation_mode=trusted)
        return code.read_bytes()
