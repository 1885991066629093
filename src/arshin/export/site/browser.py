"""What the page asks of Python. This file runs in the reader's browser, with numpy alone."""

import json
import linecache
import pickle
from base64 import b64decode
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module
from io import StringIO
from typing import Any

from arshin.course.errors import ENDLESS, cause_of, place_of
from arshin.course.exercise import Exercise
from arshin.course.grading import Endless, time_limit
from arshin.course.scene import Scene, readout
from arshin.course.verdict import Verdict

MOST_PRINTED = 4000


class _Printed(StringIO):
    """Keeps the start of what is printed, however long a loop goes on."""

    def write(self, text: str) -> int:
        return super().write(text[: max(0, MOST_PRINTED - self.tell())])


def answer(request: str) -> str:
    """Run the call that a JSON request names."""
    arguments = json.loads(request)
    calls: dict[str, Any] = {"move": move, "check": check, "solution": solution}
    return json.dumps(calls[arguments.pop("call")](**arguments))


def move(scene: str, places: list[int]) -> dict[str, str]:
    """An explorer's marks and text, with each control at its place."""
    loaded = _scene(scene)
    controls = zip(loaded.controls.items(), places, strict=True)
    marks, lines = loaded.render({name: each.options[place] for (name, each), place in controls})
    return {"marks": marks, "readout": readout(lines)}


def solution(lesson: str, name: str) -> dict[str, str]:
    """An exercise's solution."""
    return {"html": _exercise(lesson, name).solution_html}


def check(lesson: str, steps: list[dict[str, Any]]) -> dict[str, Any]:
    """Judge the last step, after the steps that the notebook has above it.

    A step is the learner's `code` for an exercise `name`, a definition of the notebook's own
    (`code` alone), or a variable that the notebook sets to an exercise's `yours()`.
    """
    *earlier, last = steps
    names: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(_Printed()):
        for step in earlier:
            if "variable" in step:
                names[step["variable"]] = _exercise(lesson, step["name"]).usable
            elif "name" in step:
                _try(_exercise(lesson, step["name"]), step["code"], names, judged=step["passed"])
            else:
                with suppress(Exception):  # it needs a library that the browser lacks
                    exec(step["code"], names)
    with redirect_stdout(_Printed()) as printed:
        verdict = _try(_exercise(lesson, last["name"]), last["code"], names)
    shown = {"html": verdict.html, "text": repr(verdict), "metadata": verdict.metadata}
    return {"status": verdict.status, "printed": printed.getvalue(), **shown}


def _try(exercise: Exercise, code: str, names: dict[str, Any], judged: bool = True) -> Verdict:
    exercise.accepted = None
    path = f"/xana/{exercise.name}.py"  # the check reads the function's source from here
    linecache.cache[path] = (len(code), None, code.splitlines(keepends=True), path)
    try:
        with time_limit(names):
            exec(compile(code, path, "exec"), names)
        if exercise.name not in names:
            return Verdict(exercise, "wrong", f"Funksiyanın adı `{exercise.name}` olmalıdır.")
        return exercise.check(names[exercise.name]) if judged else Verdict(exercise, "untried", "")
    except Endless:
        return Verdict(exercise, "wrong", ENDLESS, ENDLESS)
    except BaseException as error:
        return Verdict(exercise, "wrong", f"{place_of(error, names)} {cause_of(error)}")


def _exercise(lesson: str, name: str) -> Exercise:
    return getattr(import_module(f"arshin.course.lessons.lesson{lesson}"), name)


@cache
def _scene(stored: str) -> Scene:
    return pickle.loads(b64decode(stored))  # the site's own, written when it was built
