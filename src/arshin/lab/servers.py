"""Which notebooks this user's running Jupyter servers have open."""

import json
from collections.abc import Mapping, Sequence
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE_SECONDS = 5


def open_in_jupyter(paths: Sequence[Path]) -> list[Path]:
    """Those of the paths that are open. A server that will not tell may have any of its files."""
    if not paths:
        return []
    from jupyter_server.serverapp import list_running_servers

    found = {path for server in list_running_servers() for path in _open_in(server, paths)}
    return [path for path in paths if path in found]


def _open_in(server: Mapping[str, Any], paths: Sequence[Path]) -> list[Path]:
    root = Path(server["root_dir"]).resolve()
    served = [path for path in paths if path.resolve().is_relative_to(root)]
    if not served:
        return []
    headers = {"Authorization": f"token {server['token']}"}
    try:
        request = Request(f"{server['url']}api/sessions", headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as reply:
            opened = {(root / session["path"]).resolve() for session in json.load(reply)}
    except (OSError, ValueError, HTTPException) as error:
        is_gone = isinstance(getattr(error, "reason", None), ConnectionRefusedError)
        return [] if is_gone else served
    return [path for path in served if path.resolve() in opened]
