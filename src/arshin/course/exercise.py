"""Exercises that check themselves, with a hint and a solution on request."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, Literal

import ipywidgets as widgets
from IPython.display import display

from arshin.colours import BLUE, GREEN, GREY, RED
from arshin.course.grading import Function, agrees, attempt, describe, holds_gap, is_unfinished
from arshin.course.output import show_widget
from arshin.text import card, folded, inline

Status = Literal["untried", "wrong", "right"]

_HEADINGS: dict[Status, tuple[str, str]] = {
    "untried": ("○ Hələ cəhd etməmisiniz.", GREY),
    "wrong": ("✗ Hələ düz deyil.", RED),
    "right": ("✓ Düzdür!", GREEN),
}


@dataclass(frozen=True)
class Slip:
    """A usual mistake: a function that makes it, and what to tell a learner who does."""

    function: Function
    message: str


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write, tried on every one of `cases`.

    `reference` gives the right results, and its source is the solution that is shown. `why`
    follows a right answer and the solution. `planted` is the faulty code of a "find the mistake"
    exercise: while the learner's code behaves like it, they have not tried. Where several
    results are right, `judge(result, *case)` names what is wrong with one, or returns None.
    """

    reference: Function
    cases: Sequence[tuple[Any, ...]]
    tip: str
    why: str
    slips: Sequence[Slip] = ()
    planted: Function | None = None
    judge: Callable[..., str | None] | None = None

    def __call__(self, *inputs: Any) -> Any:
        """Run the solution, so that a later solution can build on it."""
        return self.reference(*inputs)

    def check(self, function: Function) -> "Verdict":
        """Try the learner's function. The verdict is true if it is right."""
        if not callable(function):
            advice = "Funksiyanın nəticəsini yox, özünü verin: adını mötərizəsiz yazın."
            return Verdict(self, "wrong", advice)
        results = self._results(function)
        fault = next(filter(None, map(self._fault, self.cases, results)), None)
        if fault is None:
            return Verdict(self, "right", f"{len(results)} sınağın hamısı keçdi. {self.why}")
        if is_unfinished(function, results):
            advice = "`...` yerinə öz kodunuzu yazın və xananı yenidən icra edin."
            return Verdict(self, "untried", advice)
        if holds_gap(results):
            advice = "Funksiyanızın çağırdığı kodda `...` qalıb: əvvəlki tapşırığı tamamlayın."
            return Verdict(self, "untried", advice)
        if self.planted and agrees(results, self._results(self.planted)):
            advice = "Koddakı səhvi tapın, düzəldin və xananı yenidən icra edin."
            return Verdict(self, "untried", advice)
        made = (message for message, theirs in self._slip_results if agrees(results, theirs))
        return Verdict(self, "wrong", f"{next(made, '')} {fault}".strip())

    def hint(self) -> None:
        """Show the hint."""
        html = card(f"<b>İpucu.</b> {inline(self.tip)}", BLUE)
        display({"text/html": html, "text/plain": self.tip}, raw=True)

    def solution(self) -> None:
        """Show the solution."""
        display({"text/html": self.solution_html, "text/plain": self.source}, raw=True)

    @property
    def source(self) -> str:
        """The reference as a learner would write it: no decorator and no annotations."""
        source = inspect.getsource(self.reference)
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        lines = source.splitlines()
        start = definition.body[0].lineno - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        names = ", ".join(inspect.signature(self.reference).parameters)
        return "\n".join([f"def {definition.name}({names}):", *lines[start:]])

    @property
    def solution_html(self) -> str:
        """The solution and the reasoning behind it."""
        style = "background:none;margin:0.4em 0;line-height:1.4;white-space:pre-wrap"
        code = f'<pre style="{style}">{escape(self.source)}</pre>'
        return card(f"<b>Həll</b>{code}{inline(self.why)}", BLUE)

    @cached_property
    def _slip_results(self) -> list[tuple[str, list[Any]]]:
        return [(slip.message, self._results(slip.function)) for slip in self.slips]

    def _results(self, function: Function) -> list[Any]:
        return [attempt(function, case) for case in self.cases]

    def _fault(self, case: tuple[Any, ...], result: Any) -> str | None:
        names = inspect.signature(self.reference).parameters
        inputs = ", ".join(f"{n}={describe(v)}" for n, v in zip(names, case, strict=True))
        where = f"`{inputs}` üçün"
        if isinstance(result, Exception):
            return f"{where} kodunuz xəta verdi: `{type(result).__name__}: {result}`."
        if result is None:
            return f"{where} funksiyanız heç nə qaytarmadı. Nəticəni `return` ilə qaytarın."
        if self.judge:
            complaint = attempt(self.judge, (result, *case))
            if isinstance(complaint, Exception):
                complaint = f"nəticə istənilən formada deyil: `{describe(result)}`."
            return complaint and f"{where} {complaint}"
        expected = attempt(self.reference, case)
        if agrees(result, expected):
            return None
        return f"{where} cavab `{describe(expected)}` olmalıdır, sizdə `{describe(result)}` alındı."


def exercise(
    *,
    cases: Sequence[tuple[Any, ...]],
    hint: str,
    why: str,
    slips: Sequence[Slip] = (),
    planted: Function | None = None,
    judge: Callable[..., str | None] | None = None,
) -> Callable[[Function], Exercise]:
    """Turn a solution into its exercise."""
    return lambda reference: Exercise(reference, cases, hint, why, slips, planted, judge)


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check, shown with the hint and a button for the solution."""

    exercise: Exercise
    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.status][0]} {self.message}"

    def _ipython_display_(self) -> None:
        heading, colour = _HEADINGS[self.status]
        hint = "" if self else folded("İpucu", inline(self.exercise.tip))
        html = card(f"<b>{heading}</b> {inline(self.message)}{hint}", colour)
        display({"text/html": html, "text/plain": repr(self)}, raw=True)
        still = "Həlli görmək üçün `.check(...)` əvəzinə `.solution()` yazın."
        bundle = {"text/html": f"<small>{inline(still)}</small>", "text/plain": still}
        show_widget(self.solution_button(), bundle)

    def solution_button(self) -> widgets.VBox:
        """A toggle whose page holds no trace of the solution until it is pressed."""
        button = widgets.ToggleButton(description="Həlli göstər")
        panel = widgets.HTML()

        def toggle(_: object) -> None:
            panel.value = self.exercise.solution_html if button.value else ""
            button.description = "Həlli gizlət" if button.value else "Həlli göstər"

        button.observe(toggle, "value")
        return widgets.VBox([button, panel])
