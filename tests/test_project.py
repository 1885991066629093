"""The set-up files agree with each other, and the package stays light."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def conda_packages(path):
    entries = yaml.safe_load((ROOT / path).read_text(encoding="utf-8"))["dependencies"]
    specs = [
        entry.replace("-base", "").replace("_", "-") for entry in entries if isinstance(entry, str)
    ]
    return dict(spec.partition("=")[::2] for spec in specs)


def test_binder_builds_the_same_environment():
    assert conda_packages("binder/environment.yml") == conda_packages("environment.yml")


def test_conda_has_every_dependency_at_the_pinned_version():
    pins = dict(re.findall(r"([\w-]+)==([\d.]+)", str(PROJECT["tool"]["uv"])))
    everywhere = (spec for spec in PROJECT["project"]["dependencies"] if ";" not in spec)
    needed = [re.match(r"[\w-]+", spec)[0] for spec in everywhere]
    conda = conda_packages("environment.yml")
    assert {name: conda.get(name) for name in needed} == {n: pins.get(n, "") for n in needed}


def test_importing_the_package_loads_numpy_and_nothing_heavier():
    code = (
        "import sys, numpy.random; before = set(sys.modules); import arshin\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - sys.stdlib_module_names - {"numpy"} == {"arshin"}
