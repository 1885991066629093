"""The homework tasks of all lessons. A task draws its own numbers, so none is fed a student's."""

from importlib import import_module
from pathlib import Path

from arshin.course.problem import Task


def lessons() -> list[str]:
    """The lessons that have homework."""
    files = Path(__file__).with_name("lessons").glob("lesson*/homework.py")
    return sorted(file.parent.name.removeprefix("lesson") for file in files)


def tasks_of(lesson: str) -> dict[str, Task]:
    """A lesson's tasks by their numbers: 03.1, 03.2."""
    tasks = import_module(f"arshin.course.lessons.lesson{lesson}.homework").TASKS
    return {f"{lesson}.{number}": task for number, task in enumerate(tasks, 1)}
