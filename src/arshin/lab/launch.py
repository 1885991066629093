"""JupyterLab on the learner's folder."""

import json
import os
import secrets
import signal
import socket
import sysconfig
from collections.abc import Callable
from pathlib import Path

import zmq
from jupyter_core.paths import jupyter_data_dir

from arshin.checks import ArshinError
from arshin.notebook.files import write_files
from arshin.notebook.lessons import all_lessons

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8888
NO_NEWS = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise ArshinError(f"{port} portu məşğuldur və ya bağlıdır; başqa --port seçin.") from error


def _use_own_settings() -> Path:
    """Keep the user's Jupyter configuration, which may open the server up, out of this one."""
    settings = Path(jupyter_data_dir(), "arshin")
    write_files({settings / "labconfig" / "page_config.json": json.dumps(NO_NEWS)})
    os.environ["JUPYTER_CONFIG_DIR"] = str(settings)
    os.environ.pop("JUPYTER_GATEWAY_URL", None)
    return settings


def serve(folder: Path, port: int | None, browser: bool, announce: Callable[[str], None]) -> None:
    """Run JupyterLab until it is stopped. `announce` gets the address once the server listens."""
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
    from jupyterlab.labapp import LabApp

    if port:
        _check_port(port)
    settings = _use_own_settings()
    token = secrets.token_hex(24)
    first_page = f"/lab/tree/{all_lessons()[0].name}"
    options = {
        "IdentityProvider.token": token,
        "LabApp.default_url": first_page,
        "LabApp.log_level": "ERROR",
        "LabApp.extension_manager": "readonly",  # the usual one searches PyPI on every start
        "LabApp.user_settings_dir": settings / "lab" / "user-settings",
        "LabApp.workspaces_dir": settings / "lab" / "workspaces",
        "ContentsManager.pre_save_hook": "arshin.notebook.outputs.before_saving",
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.base_url": "/",
        "ServerApp.ip": LOOPBACK,
        "ServerApp.port": port or USUAL_PORT,
        "ServerApp.port_retries": 0 if port else 50,
        "ServerApp.open_browser": browser,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": "arshin.notebook.kernel.LearnersKernel",
    }
    if os.name == "posix":  # the usual login shell would reset PATH
        options["ServerApp.terminado_settings"] = {"shell_command": [os.getenv("SHELL", "sh")]}
    # The lessons' commands work in JupyterLab's terminal, on the learner's folder.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.chdir(folder)
    if zmq.has("curve") and hasattr(MappingKernelManager, "transport_encryption"):
        options["MappingKernelManager.transport_encryption"] = "auto"
    server = LabApp.initialize_server([f"--{name}={value}" for name, value in options.items()])
    address = f"http://{LOOPBACK}:{server.port}{first_page}?token={token}"
    server.io_loop.add_callback(announce, address)
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()
