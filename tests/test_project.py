"""The set-up files agree with each other, and the package stays light."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

import arshin
from arshin.course.cells import PARAMETERS, SET_UP, has_tag
from arshin.notebook.lessons import find_lesson, read_notebook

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


def loaded_by(code):
    """The file of each module that this code loads beyond numpy, by the module's name."""
    script = (
        f"import json, sys, numpy.random\nbefore = set(sys.modules)\n{code}\n"
        "new = sys.modules.keys() - before\n"
        "print(json.dumps({name: getattr(sys.modules[name], '__file__', '') for name in new}))"
    )
    return json.loads(subprocess.check_output([sys.executable, "-c", script]))


def our_lines(modules):
    ours = (Path(file) for name, file in modules.items() if name.partition(".")[0] == "arshin")
    return sum(len(file.read_bytes().splitlines()) for file in ours)


def test_the_functions_load_numpy_and_nothing_heavier():
    modules = loaded_by("import arshin; arshin.explain, arshin.measure, arshin.by_subgroup")
    packages = {name.partition(".")[0] for name in modules}
    assert packages - sys.stdlib_module_names - {"numpy"} == {"arshin"}


def test_every_public_name_loads():
    from arshin import plots

    for package in (arshin, plots):
        assert all(getattr(package, name).__name__ == name for name in package.__all__)


def test_the_solver_loads_under_700_of_our_lines():
    assert our_lines(loaded_by("import arshin.shapley.wls")) < 700


def test_the_first_lesson_starts_on_under_3000_lines_beside_its_own():
    cells = read_notebook(find_lesson("01")).cells
    code = "\n".join(c.source for c in cells if has_tag(c, PARAMETERS) or has_tag(c, SET_UP))
    modules = {name: file for name, file in loaded_by(code).items() if "lesson01" not in name}
    assert "arshin.course.session" in modules and our_lines(modules) < 3000
