"""The site's files apart from its pages: scripts, styles, fonts, pictures and Python itself."""

import gzip
import json
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from jupyter_core.paths import jupyter_data_dir
from PIL import Image

from arshin.archives import zipped
from arshin.checks import ArshinError
from arshin.notebook.fingerprint import digest
from arshin.notebook.lessons import PACKAGE

WEB = PACKAGE / "export" / "site" / "web"
# numpy's own build for the Pyodide of web/package.json.
NUMPY = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
_NEVER_IMPORTED = ("/tests/", "/f2py/", "/include/", "/_examples/", "_tests.", ".pyi", ".a")
_NOT_FOR_BROWSERS = {
    "cli",
    "homework",
    "lab",
    "notebook",
    "report",
    "plots",
    "notebooks",
    "examples",
}


class Assets:
    """Files named by their content, so that a browser may keep them for ever."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._tools = _installed_tools()

    def add(self, content: bytes, ending: str, folder: str = "assets") -> str:
        """Keep a file, and give its address."""
        address = f"{folder}/{digest(content)}{ending}"
        self.files[address] = content
        return address

    def add_picture(self, png: bytes) -> tuple[str, int, int]:
        """A figure's address, width and height. 256 colours are plenty for a chart."""
        picture, webp = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
        picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(webp, "webp", lossless=True)
        return self.add(webp.getvalue(), ".webp"), *picture.size

    def add_scripts(self) -> dict[str, str]:
        """Bundle web/src. Gives the address of each entry point."""
        with TemporaryDirectory() as folder:
            entries = self._node("bundle", folder)
            self.files |= {f"assets/{p.name}": p.read_bytes() for p in Path(folder).iterdir()}
        return {entry: f"assets/{name}" for entry, name in entries.items()}

    def add_python(self) -> dict[str, Any]:
        """Pyodide, numpy and the package, packed small whether or not the host compresses."""
        pyodide = self._tools / "node_modules" / "pyodide"
        folder = f"python/{json.loads((pyodide / 'package.json').read_bytes())['version']}"
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"):
            self.files[f"{folder}/{name}"] = (pyodide / name).read_bytes()
        wasm = gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0)
        self.files[f"{folder}/pyodide.asm.wasm.bin"] = wasm
        plain = [(pyodide / "python_stdlib.zip").read_bytes(), self._numpy(), _package()]
        compiled = self._node("precompile", [b64encode(packed).decode() for packed in plain])
        archives = [self.add(b64decode(packed), ".zip", "python") for packed in compiled]
        size = sum(len(content) for name, content in self.files.items() if "python/" in name)
        return {"folder": f"{folder}/", "archives": archives, "megabytes": round(size / 1e6)}

    def typeset(self, formulas: list[tuple[str, bool]]) -> list[str]:
        """KaTeX's markup for each formula, given with whether it stands on a line of its own."""
        return self._node("typeset", formulas)

    def service_worker(self, kept: list[str]) -> bytes:
        """The script that keeps these addresses for use offline."""
        version = digest(b"".join(self.files[address] for address in kept))
        return self._node("serviceWorker", {"kept": kept, "version": version}).encode()

    def licences(self) -> bytes:
        """The notices of the libraries that the site carries."""
        notices = sorted((self._tools / "node_modules").rglob("LICENSE"))
        ours = [p for p in notices if not any(n in p.as_posix() for n in ("esbuild", "/@types/"))]
        texts = [f"{path.parent.name}\n\n{path.read_text(encoding='utf-8')}" for path in ours]
        pyodide = "pyodide\n\nMozilla Public License 2.0; source: github.com/pyodide/pyodide"
        return "\n\n\n".join([pyodide, *texts]).encode()

    def _numpy(self) -> bytes:
        with ZipFile(next(self._tools.glob("numpy-*.whl"))) as wheel:
            names = (n for n in wheel.namelist() if not any(s in n for s in _NEVER_IMPORTED))
            return zipped({name: wheel.read(name) for name in names})

    def _node(self, task: str, argument: Any) -> Any:
        return json.loads(_run(["node", "build.mjs", task], self._tools, json.dumps(argument)))


def _package() -> bytes:
    paths = (p for p in PACKAGE.rglob("*.py") if p.name != "figures.py" and WEB not in p.parents)
    used = (p for p in paths if p.relative_to(PACKAGE).parts[0] not in _NOT_FOR_BROWSERS)
    return zipped({p.relative_to(PACKAGE.parent).as_posix(): p.read_bytes() for p in used})


def _installed_tools() -> Path:
    """A copy of web/ with its libraries and numpy's wheel, which are fetched once."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise ArshinError(
            "Saytı yığmaq üçün Node.js (20 və ya daha yeni) lazımdır, amma tapılmadı. "
            "Onu nodejs.org saytından quraşdırın və əmri təkrarlayın."
        )
    wanted = digest((WEB / "package.json").read_bytes() + str(NUMPY).encode())
    tools = Path(jupyter_data_dir(), "arshin", f"site-{wanted}")
    shutil.copytree(WEB, tools, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))
    if not any(tools.glob("numpy-*.whl")):  # the last thing to arrive
        _run(["npm", "install", "--omit=dev", "--no-audit", "--no-fund"], tools)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _run([*pip, *NUMPY], tools)
    return tools


def _run(command: list[str], folder: Path, given: str = "") -> str:
    program = [shutil.which(command[0]) or command[0], *command[1:]]
    done = subprocess.run(program, cwd=folder, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ArshinError(
            f"Sayt yığılmadı: «{' '.join(command[:3])}» xəta verdi. İlk yığım üçün internet "
            f"lazımdır. Proqramın öz sözləri:\n{done.stderr.strip()[-1500:]}"
        )
    return done.stdout
