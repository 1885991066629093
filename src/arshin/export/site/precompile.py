"""Runs in Pyodide while the site is built: compiles what a page imports, so that no reader does."""

import py_compile
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from arshin.archives import zipped

USUAL_IMPORTS = [
    "arshin.export.site.browser",
    "numpy.random",
    "numpy.ma",
    "fractions",
    "statistics",
]


def precompile(archive: str) -> None:
    """Rewrite a zip of modules. The package keeps its source too, since solutions are shown."""
    for name in USUAL_IMPORTS:
        import_module(name)
    with ZipFile(archive) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    for name in [name for name in files if name.endswith(".py")]:
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if module in sys.modules and module.startswith("arshin"):
            files[cache_from_source(name)] = _compiled(name, files[name])
        elif module in sys.modules:
            files[f"{name}c"] = _compiled(name, files.pop(name))
    Path(archive).write_bytes(zipped(files))


def _compiled(name: str, source: bytes) -> bytes:
    with TemporaryDirectory() as folder:
        text, code = Path(folder, "module.py"), Path(folder, "module.pyc")
        text.write_bytes(source)
        trusted = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(text), str(code), name, True, optimize=2, invalidation_mode=trusted)
        return code.read_bytes()
