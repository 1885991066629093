"""A lesson's cells, run one after another in the reader's browser as a kernel would run them."""

import ast
import linecache
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from io import TextIOBase
from typing import Any, NotRequired, TypedDict

from arshin.course.errors import ENDLESS, cause_of, place_of
from arshin.course.exercise import Exercise
from arshin.course.grading import Endless, time_limit
from arshin.course.verdict import Verdict
from arshin.notebook.code import bound

MOST_PRINTED = 4000
MOST_OUTPUTS = 40


class Step(TypedDict):
    """A cell. An exercise with a `name` is judged. A `quiet` cell runs as far as it can.

    `original` is the lesson's code, which stands in if the reader's edit of it fails.
    """

    id: str
    code: str
    name: NotRequired[str]
    quiet: NotRequired[bool]
    original: NotRequired[str]


class Outputs(TextIOBase):
    """Keeps the start of what a cell prints and shows, however long a loop goes on."""

    def __init__(self) -> None:
        self.kept: list[dict[str, str]] = []
        self.room = MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0 and text:
            if not self.kept or "html" in self.kept[-1]:
                self.kept.append({"text": ""})
            self.kept[-1]["text"] += text if len(text) < self.room else f"{text[: self.room]}\n…"
            self.room -= len(text)
        return len(text)

    def show(self, text: str, html: str | None) -> None:
        """Add an output, which has markup or else is printed."""
        if len(self.kept) >= MOST_OUTPUTS:
            return
        if html:
            self.kept.append({"text": text, "html": html})
        else:
            self.write(f"{text}\n")


def display(*things: Any, raw: bool = False, metadata: object = None) -> None:
    """Stands in for IPython's `display` while a cell runs."""
    outputs: Any = sys.stdout
    for thing in things:
        if raw:
            outputs.show(thing["text/plain"], thing.get("text/html"))
        else:
            outputs.show(repr(thing), getattr(thing, "_repr_html_", lambda: None)())


def exercises_of(lesson: str) -> dict[str, Exercise]:
    """A lesson's exercises by name."""
    module = import_module(f"arshin.course.lessons.lesson{lesson}")
    return {name: each for name, each in vars(module).items() if isinstance(each, Exercise)}


class Sheet:
    """A lesson's variables. `lacking` names those that only a heavier library can make."""

    def __init__(self, lesson: str) -> None:
        self.exercises = exercises_of(lesson)
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.lacking: set[str] = set()
        for exercise in self.exercises.values():
            exercise.withdraw()

    def run(self, step: Step) -> dict[str, Any]:
        """The cell's outputs, its error if it had one, and an exercise's verdict."""
        outputs: Any = Outputs()
        with redirect_stdout(outputs), redirect_stderr(outputs):
            error = self._execute(step)
            result = {"outputs": outputs.kept, "error": error, "stopped": error == ENDLESS}
            if "name" in step:
                verdict = self._judge(step, error)
                shown = {"status": verdict.status, "text": repr(verdict), "slip": verdict.slip}
                result |= {"verdict": shown, "stopped": verdict.slip == ENDLESS}
        if error and "original" in step:  # or a typo here would fail the right answers below
            self.run({"id": step["id"], "code": step["original"], "quiet": True})
            result["error"] = f"{error} Aşağıdakı xanalar dərsin öz kodu ilə işləyir."
        return result

    def _execute(self, step: Step) -> str:
        """Run the statements, and give the first error in words."""
        code, path = step["code"], f"/xana/{step['id']}.py"
        linecache.cache[path] = (len(code), None, code.splitlines(keepends=True), path)
        try:
            statements = ast.parse(code, path).body
            if step.get("quiet"):
                errors = [self._attempt(each, statements, path) for each in statements]
                return next(filter(None, errors), "")
            with time_limit(self.names):
                for statement in statements:
                    self._statement(statement, statements, path)
        except Endless:
            return ENDLESS
        except BaseException as error:  # SystemExit too
            return f"{place_of(error, self.names)} {self._cause(error)}"
        return ""

    def _statement(self, statement: ast.stmt, cell: list[ast.stmt], path: str) -> None:
        if statement is cell[-1] and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), path, "eval"), self.names)
            if value is not None:
                display(value)
        else:
            exec(compile(ast.Module([statement], []), path, "exec"), self.names)

    def _attempt(self, statement: ast.stmt, cell: list[ast.stmt], path: str) -> str:
        """A statement that fails takes its names along, so that none keeps an earlier value."""
        try:
            self._statement(statement, cell, path)
        except Exception as error:
            for name in bound(statement):
                self.names.pop(name, None)
                self.lacking.add(name)
            return repr(error)
        return ""

    def _cause(self, error: BaseException) -> str:
        notebook = "Onunla işləmək üçün dərsin dəftərini endirin."
        if isinstance(error, NameError) and error.name in self.lacking:
            return f"`{error.name}` brauzerdə yoxdur: burada yalnız numpy işləyir. {notebook}"
        if isinstance(error, ModuleNotFoundError):
            return f"`{error.name}` brauzerdə yoxdur: burada yalnız numpy işləyir. {notebook}"
        return cause_of(error)

    def _judge(self, step: Step, error: str) -> Verdict:
        exercise = self.exercises[step["name"]]
        if error:
            return Verdict(exercise, "wrong", error, ENDLESS if error == ENDLESS else None)
        if exercise.name not in self.names:
            return Verdict(exercise, "wrong", f"Funksiyanın adı `{exercise.name}` olmalıdır.")
        verdict = exercise.check(self.names[exercise.name])
        notes = [
            f"Sizin `{name}` funksiyanız hələ hazır deyil, ona görə burada kursun həlli işlədi."
            for name in self._stand_ins(step["code"])
        ]
        if verdict and notes:
            return Verdict(exercise, "right", " ".join([verdict.message, *notes]))
        return verdict

    def _stand_ins(self, code: str) -> list[str]:
        """The exercises that the code calls, and for which `yours()` gave the course's solution."""
        named = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        called = (self.exercises[name] for name in self.exercises if name in named)
        return [each.name for each in called if self.names.get(each.name) is each.reference]
