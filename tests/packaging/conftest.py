import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

NOT_INHERITED = ("PYTHONPATH", "VIRTUAL_ENV", "JUPYTER_PATH", "KAGGLE_USERNAME")


@dataclass
class Environment:
    """A new virtual environment outside the checkout, where pyproject.toml's pins do not apply."""

    folder: Path

    @property
    def scripts(self):
        return self.folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    @property
    def variables(self):
        inherited = {key: value for key, value in os.environ.items() if key not in NOT_INHERITED}
        return inherited | {
            "PATH": f"{self.scripts}{os.pathsep}{os.environ['PATH']}",
            "JUPYTER_DATA_DIR": str(self.folder / "jupyter"),
            "IPYTHONDIR": str(self.folder / "ipython"),
        }

    def run(self, *command, cwd=None):
        options = {"cwd": cwd or self.folder, "env": self.variables, "encoding": "utf-8"}
        done = subprocess.run(command, capture_output=True, timeout=900, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def new_environment(tmp_path_factory):
    def create(python, *requirements):
        environment = Environment(tmp_path_factory.mktemp("environment"))
        environment.run("uv", "venv", "--python", python, "venv")
        environment.run("uv", "pip", "install", "--python", "venv", *requirements)
        return environment

    return create
