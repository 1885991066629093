"""The course's lessons, in order, with their exercises."""

import tomllib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from arshin.course.exercise import Exercise
from arshin.course.step import Step

# Its lettered lessons are bridges, for a reader who lacks what they teach.
SHORT_PATH = ("01", "02", "03", "03a", "03b", "07", "07a", "08")


@dataclass(frozen=True)
class Lesson:
    """`stem` is the notebook's file name without its ending."""

    part: str
    stem: str
    title: str
    question: str

    @property
    def id(self) -> str:
        """The number, with a letter for a bridge."""
        return self.stem.partition("_")[0]

    @property
    def is_project(self) -> bool:
        """Whether the reader works from blank cells on the running case."""
        return "_layihe_" in self.stem

    @property
    def is_on_short_path(self) -> bool:
        """Whether it is one of the lessons that lead straight to F1 and Kernel SHAP."""
        return self.id in SHORT_PATH

    @property
    def module(self) -> ModuleType:
        """What the notebook imports as `lesson`."""
        return import_module(f"arshin.course.lessons.lesson{self.id}")

    @property
    def exercises(self) -> dict[str, Exercise | Step]:
        """The exercises, or a project's steps, by name."""
        return {k: v for k, v in vars(self.module).items() if isinstance(v, Exercise | Step)}


def outline() -> list[Lesson]:
    """Every lesson."""
    parts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Lesson(part, *row) for part, rows in parts.items() for row in rows]
