"""The tasks, one file a lesson. A task draws its own numbers, so none can be fed a student's."""

from importlib import import_module
from pkgutil import iter_modules

from arshin.runner.homework.problem import Task


def lessons() -> list[str]:
    """The lessons that have homework."""
    return sorted(module.name.removeprefix("lesson") for module in iter_modules(__path__))


def tasks_of(lesson: str) -> dict[str, Task]:
    """A lesson's tasks by their numbers: 03.1, 03.2."""
    tasks = import_module(f"{__name__}.lesson{lesson}").TASKS
    return {f"{lesson}.{number}": task for number, task in enumerate(tasks, 1)}
