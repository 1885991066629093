"""What pyproject.toml says of its dependencies is true, on other systems and at other versions."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
SYSTEMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
NEWEST_PYTHON = os.environ.get("ARSHIN_PLATFORM_PYTHON", "3.13")  # XGBoost has left 3.11 behind
ON_THE_LOWEST = ["cli", "notebook", "lab", "export", "data", "tables", "metrics", "engine", "plots"]


def uv(*arguments, cwd):
    done = subprocess.run(["uv", *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_tests(environment, *folders):
    options = ["-q", "-p", "no:cacheprovider", "-o", "addopts=", "--import-mode=importlib"]
    quick = ["--disable-warnings", "--tb=short", "-m", "not slow and not packaging and not browser"]
    paths = [ROOT / "tests" / folder for folder in folders]
    return environment.run("python", "-m", "pytest", *options, *quick, *paths)


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """The versions that `uv run` picks today, for the course and for its tests."""
    folder = tmp_path_factory.mktemp("lock")
    shutil.copy(ROOT / "pyproject.toml", folder)
    export = ["export", "--python", sys.executable, "--no-hashes", "--no-emit-project"]
    uv(*export, "-o", "course.txt", cwd=folder)
    uv(*export, "-o", "tests.txt", "--group", "test", cwd=folder)
    return folder


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_nothing_needs_a_compiler(locked, python, system):
    options = ["--python", sys.executable, "--target", "unused", "--dry-run", "--no-config"]
    there = ["--python-version", python, "--python-platform", system, "--no-build", "--no-deps"]
    listing = "tests.txt" if python < "3.15" else "course.txt"  # CatBoost has no wheels for 3.15
    uv("pip", "install", *options, *there, "-r", listing, cwd=locked)


def test_the_lower_bounds_are_true(new_environment):
    declared = map(Requirement, [*PROJECT["dependencies"], *EXTRAS["trees"]])
    here = [need for need in declared if not need.marker or need.marker.evaluate()]
    lowest = [
        f"{need.name}=={bound.version}"
        for need in here
        for bound in need.specifier
        if bound.operator == ">="
    ]
    assert len(lowest) >= len({need.name for need in here} - {"argon2-cffi-bindings"})
    environment = new_environment(sys.executable, *lowest, "pytest", "-e", ROOT)
    assert " passed" in run_tests(environment, *ON_THE_LOWEST)


def test_the_tree_readers_know_the_newest_boosters(new_environment):
    environment = new_environment(NEWEST_PYTHON, "catboost", "lightgbm", "pytest", "-e", ROOT)
    # xgboost-cpu lags behind, and xgboost's dependencies are 470 MB of GPU libraries.
    environment.run("uv", "pip", "install", "--python", "venv", "--no-deps", "xgboost")
    environment.run("python", "-c", "import catboost, lightgbm, xgboost")  # or tests might skip
    assert " passed" in run_tests(environment, "engine/trees")
