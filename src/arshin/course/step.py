"""A project's steps: questions that are answered from a blank cell and checked on the result.

The functions given to a project name what they need as their parameters: `loans`, `today`,
`traps`, something given, or a step. A test of an answer takes `answer` as well.
"""

import ast
import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any

import numpy as np

from arshin.checks import whole_number
from arshin.colours import BLUE
from arshin.course.grading import Function
from arshin.course.output import show
from arshin.course.verdict import Verdict, solution_card
from arshin.text import card, inline

Sign = tuple[Function, str]  # a test that recognises a slip, and what to say about it

FILES = {"loans": "kreditler.csv", "today": "muracietler.csv"}


class Project:
    """The tables that were dealt, and what the reader and the model answers have made of them."""

    def __init__(self, lesson: str, withheld: Sequence[str] = ()) -> None:
        """`withheld` names the traps whose columns this project's files lack."""
        self.lesson, self.withheld = lesson, withheld
        self.makers: dict[str, Function] = {}
        self.made: dict[str, Any] = {}
        self.accepted: dict[str, Any] = {}

    def deal(self, seed: int) -> Path:
        """Write this seed's files to a temporary folder, and return the folder."""
        from arshin.data.bank import load_bank

        bank = load_bank(seed)
        withheld = [getattr(bank.traps, trap) for trap in self.withheld]
        self.made, self.accepted = {"traps": bank.traps}, {}
        self._folder = TemporaryDirectory(prefix="arshin-")
        for name, file in FILES.items():
            self.made[name] = getattr(bank, name).drop(columns=withheld)
            self.made[name].to_csv(Path(self._folder.name, file), index=False)
        return Path(self._folder.name)

    def given(self, maker: Function) -> Function:
        """Add a value that is worked out when it is first needed."""
        self.makers[maker.__name__] = maker
        return maker

    def step(self, **parts: Any) -> Callable[[Function], "Step"]:
        """Turn a model answer into its step."""
        return lambda reference: Step(self, self.given(reference), **parts)

    def value(self, name: str) -> Any:
        """The reader's result if it has passed, or else the course's."""
        if name in self.accepted:
            return self.accepted[name]
        if name not in self.made:
            self.made[name] = self.call(self.makers[name])
        return self.made[name]

    def call(self, function: Function, **known: Any) -> Any:
        """Call a function with what its parameters name."""
        names = inspect.signature(function).parameters
        return function(*(known[name] if name in known else self.value(name) for name in names))

    def accept(self, name: str, answer: Any) -> None:
        """Later steps build on this answer, even if the reader goes on to change the object."""
        self.accepted[name] = deepcopy(answer)
        order = list(self.makers)
        for later in order[order.index(name) + 1 :]:
            self.made.pop(later, None)


@dataclass(eq=False, repr=False)
class Step:
    """`reference` is the model answer, and `form` says what shape an answer has.

    `right` gives one truth value, or one for each part of the answer. `vetoes` are tried before
    it, and `slips` only on an answer that it has refused. `builds_on` names the steps whose
    results the right answer depends on.
    """

    project: Project
    reference: Function
    form: str
    right: Function
    hints: Sequence[str]
    why: str
    vetoes: Sequence[Sign] = ()
    slips: Sequence[Sign] = ()
    builds_on: Sequence[str] = ()
    notebook_only = True

    @property
    def name(self) -> str:
        """The name of the reader's variable."""
        return self.reference.__name__

    @property
    def lesson(self) -> str:
        """The project's number, such as 06a."""
        return self.project.lesson

    def check(self, answer: Any) -> Verdict:
        """Judge a result. The verdict never holds the right one."""
        self.withdraw()
        if answer is ...:
            return Verdict(self, "untried", f"`...` yerinə nəticənizi yazın. {self.form}")
        slip = self._first(self.vetoes, answer)
        parts = np.atleast_1d(self._passes(self.right, answer))
        if parts.all() and not slip:
            self.project.accept(self.name, answer)
            return Verdict(self, "right", self.why)
        slip = slip or self._first(self.slips, answer)
        sentences = [slip or self.form]
        if parts.any() and not parts.all():
            marks = " ".join("✓" if part else "✗" for part in parts)
            sentences.append(f"Cavabınızın hissələri sıra ilə: {marks}.")
        sentences += [
            f"Bu addım `{name}` nəticənizə əsaslanır: əvvəlcə onu yoxlamadan keçirin."
            for name in self.builds_on
            if name not in self.project.accepted
        ]
        return Verdict(self, "wrong", " ".join(sentences), slip)

    def withdraw(self) -> None:
        """Forget the answer that had passed."""
        self.project.accepted.pop(self.name, None)

    def _passes(self, test: Function, answer: Any) -> Any:
        try:
            return self.project.call(test, answer=answer)
        except (TypeError, ValueError, LookupError, AttributeError):  # an answer of another form
            return False

    def _first(self, signs: Sequence[Sign], answer: Any) -> str | None:
        return next((text for test, text in signs if np.all(self._passes(test, answer))), None)

    @property
    def tip(self) -> str:
        """The first hint, and the way to the next."""
        return self._hint(1)

    def hint(self, level: int = 1) -> None:
        """Show a hint; a higher level gives more away."""
        whole_number("İpucunun nömrəsi", level, 1, len(self.hints))
        show(card(f"<b>İpucu {level}.</b> {inline(self._hint(level))}", BLUE), self._hint(level))

    def _hint(self, level: int) -> str:
        more = f" Növbəti ipucu üçün yeni xanada `lesson.{self.name}.hint({level + 1})` yazın."
        return self.hints[level - 1] + (more if level < len(self.hints) else "")

    def solution(self) -> None:
        """Show the model answer."""
        show(self.solution_html, self.source)

    @property
    def source(self) -> str:
        """The model answer as a cell: the reference's body, without its closing `return`."""
        source = inspect.getsource(self.reference)
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        docstring, *_, closing = definition.body
        return dedent("\n".join(source.splitlines()[docstring.end_lineno : closing.lineno - 1]))

    @property
    def solution_html(self) -> str:
        """The model answer and what it shows."""
        return solution_card("Nümunə həll", self.source, self.why)


def near(answer: Any, expected: Any, within: Any) -> Any:
    """For each number, whether it is close enough. An answer of another shape is not.

    >>> near((0.5, 2), (0.51, 3), 0.02).tolist(), near(0.5, (0.5, 0.5), 0.02)
    ([True, False], False)
    """
    difference = np.asarray(answer, dtype=float) - np.asarray(expected, dtype=float)
    return np.shape(answer) == np.shape(expected) and np.abs(difference) <= within
