"""A lesson's quiz and figures, loaded on first use, so that its exercises need only numpy."""

from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

from arshin.course.quiz import read_quiz

_MODULES = ("figures", "data")


def parts_of(lesson: str) -> Callable[[str], Any]:
    """The `__getattr__` of a lesson's package: `quiz`, and the names in its figures and data."""

    def part(name: str) -> Any:
        folder = Path(str(files(lesson)))
        if name == "quiz":
            return read_quiz(folder / "quiz.toml")
        if not name.startswith("_") and not (folder / f"{name}.py").exists():
            for module in (module for module in _MODULES if (folder / f"{module}.py").exists()):
                if name in (names := vars(import_module(f"{lesson}.{module}"))):
                    return names[name]
        raise AttributeError(f"Bu dərsdə «{name}» yoxdur.")

    return part
