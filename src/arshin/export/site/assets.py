"""The site's files apart from its pages: scripts, styles, fonts, pictures and Python itself."""

import gzip
import json
from base64 import b64decode
from functools import partial
from io import BytesIO
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile, ZipInfo

from arshin.export.site.runtime import Runtime
from arshin.export.site.tools import Tools
from arshin.notebook.fingerprint import digest

FOLDER = "assets"


def _solid(archive: bytes) -> bytes:
    """A zip whose files are gzipped as one, which a browser unpacks far sooner than Python."""
    plain = BytesIO()
    with ZipFile(BytesIO(archive)) as packed, ZipFile(plain, "w") as stored:
        for name in packed.namelist():
            stored.writestr(ZipInfo(name), packed.read(name))
    return gzip.compress(plain.getvalue(), mtime=0)


class Assets:
    """Files named by their content, so that a browser may keep them for ever."""

    def __init__(self, tools: Tools) -> None:
        self.files: dict[str, bytes] = {}
        self._tools = tools

    def add(self, content: bytes, ending: str) -> str:
        """Keep a file, and give its address."""
        address = f"{FOLDER}/{digest(content)}{ending}"
        self.files[address] = content
        return address

    def add_json(self, value: Any) -> str:
        """Keep data for the scripts."""
        return self.add(json.dumps(value, ensure_ascii=False).encode(), ".json")

    def add_scripts(self) -> dict[str, str]:
        """Bundle web/src. Gives the address of each entry point."""
        made = {name: b64decode(text) for name, text in self._tools.node("bundle", None).items()}
        for font in [name for name in made if name.endswith(".woff2")]:
            address = PurePath(self.add(made.pop(font), ".woff2"))
            made["style.css"] = made["style.css"].replace(font.encode(), address.name.encode())
        return {PurePath(name).stem: self.add(made[name], PurePath(name).suffix) for name in made}

    def add_maths_font(self, signs: str) -> str:
        """The font of the formulas, cut down to these signs."""

        def cut() -> bytes:
            return b64decode(self._tools.node("mathsFont", signs))

        return self.add(self._tools.cached("maths.woff2", signs.encode(), cut), ".woff2")

    def add_python(self, runtime: Runtime) -> dict[str, Any]:
        """The addresses of Python's parts, and the size of what a lesson loads."""
        stdlib, numpy, package = runtime.libraries
        numpy = self._tools.cached("numpy.gz", numpy, partial(_solid, numpy))
        packages, interpreter = (
            [numpy, _solid(package), _solid(runtime.lessons)],
            runtime.interpreter,
        )
        return {
            "interpreter": self.add(interpreter, ".bin"),
            "stdlib": self.add(stdlib, ".zip"),
            "packages": [self.add(packed, ".bin") for packed in packages],
            "review": self.add(_solid(runtime.review), ".bin"),
            "megabytes": round(sum(map(len, [interpreter, stdlib, *packages])) / 1e6),
        }

    def service_worker(self, pages: dict[str, str]) -> str:
        """The script that keeps these pages and every asset for use offline."""
        kept = sorted([*pages, *self.files])
        version = digest("".join([*kept, *pages.values()]))
        return self._tools.node("serviceWorker", {"kept": kept, "version": version})
