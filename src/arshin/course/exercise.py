"""Exercises that check themselves, with a hint and a solution on request."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from arshin.colours import BLUE
from arshin.course import grading
from arshin.course.errors import ENDLESS, cause_of
from arshin.course.grading import Function, agrees, attempt, describe
from arshin.course.output import WHOSE_KEY, display, show
from arshin.course.verdict import Verdict, solution_card
from arshin.text import Sentence, card, inline

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Slip:
    """A usual mistake: a function that makes it, and what to tell a learner who does."""

    function: Function
    message: str


@dataclass(eq=False, repr=False)
class Exercise:
    """A function for the learner to write. docs/adding-a-lesson.md describes the parts.

    `reference` gives the right results, and its source is the solution that is shown. `scope`
    holds the names of the module that set the exercise, and so its lesson's other exercises.
    """

    reference: Function
    given_cases: Sequence[Case] | Callable[[], Sequence[Case]]
    tip: str
    why: str
    scope: Mapping[str, Any]
    slips: Sequence[Slip] = ()
    planted: Function | None = None
    judge: Callable[..., str | None] | None = None
    notebook_only: bool = False
    accepted: Function | None = None

    def __call__(self, *inputs: Any, **named: Any) -> Any:
        """Run the solution, so that a later solution can build on it."""
        return self.reference(*inputs, **named)

    @property
    def name(self) -> str:
        """The function's name, by which a learner's answer is known in every release."""
        return self.reference.__name__

    @property
    def lesson(self) -> str | None:
        """The lesson's number, such as 03a. A teacher's own exercise has none."""
        return self.scope["__name__"].partition(".lessons.lesson")[2].partition(".")[0] or None

    @cached_property
    def cases(self) -> Sequence[Case]:
        """The arguments that an answer is tried on."""
        return self.given_cases() if callable(self.given_cases) else self.given_cases

    def check(self, function: Function, on: Case | None = None) -> Verdict:
        """Try the learner's function on the cases, and then on the arguments `on`."""
        self.withdraw()
        if isinstance(function, Exercise):
            return Verdict(self, "untried", "Bu, kursun öz həllidir. Öz funksiyanızın adını verin.")
        if not callable(function):
            advice = "Funksiyanın nəticəsini yox, özünü verin: adını mötərizəsiz yazın."
            return Verdict(self, "wrong", advice)
        try:
            verdict = self._verdict(function, [*self.cases, *([on] if on else [])])
        except grading.Endless:
            return Verdict(self, "wrong", ENDLESS, ENDLESS)
        self.accepted = function if verdict else None
        return verdict

    def withdraw(self) -> None:
        """Forget the answer that had passed."""
        self.accepted = None

    def yours(self) -> Function:
        """For later cells: the learner's function if it has passed, or else the solution."""
        whose = f"«{self.name}» tapşırığı hələ həll olunmayıb, ona görə kursun həlli işləyir."
        if self.accepted:
            whose = f"Burada sizin «{self.name}» funksiyanız işləyir."
        display(Sentence(whose), metadata={WHOSE_KEY: self.name})
        return self.usable

    @property
    def usable(self) -> Function:
        """What `yours` gives, with nothing said."""
        return self._conforming(self.accepted) if self.accepted else self.reference

    def hint(self) -> None:
        """Show the hint."""
        show(card(f"<b>İpucu.</b> {inline(self.tip)}", BLUE), self.tip)

    def solution(self) -> None:
        """Show the solution."""
        show(self.solution_html, self.source)

    @property
    def source(self) -> str:
        """The reference as a learner would write it: no decorator, annotations or docstring."""
        source = inspect.getsource(self.reference)
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        lines = source.splitlines()
        start = definition.body[1 if ast.get_docstring(definition) else 0].lineno - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        for argument in definition.args.args:
            argument.annotation = None
        return "\n".join([f"def {self.name}({ast.unparse(definition.args)}):", *lines[start:]])

    @property
    def solution_html(self) -> str:
        """The solution and the reasoning behind it."""
        return solution_card("Həll", self.source, self.why)

    def fault(self, case: Case, result: Any) -> str | None:
        """What is wrong with this result of this case, if anything."""
        names = inspect.signature(self.reference).parameters
        inputs = ", ".join(f"{n}={describe(v)}" for n, v in zip(names, case, strict=False))
        where = f"`{inputs}` üçün"
        if isinstance(result, Exception):
            return f"{where} kodunuz xəta verdi. {cause_of(result)}"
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

    def _verdict(self, function: Function, cases: Sequence[Case]) -> Verdict:
        results = self._results(function, cases)
        fault = next(filter(None, map(self.fault, cases, results)), None)
        if fault is None:
            return Verdict(self, "right", f"{len(results)} sınağın hamısı keçdi. {self.why}")
        if grading.is_unfinished(function, results):
            return Verdict(self, "untried", "`...` yerinə öz kodunuzu yazın və yenidən yoxlayın.")
        if self.planted and grading.same_body(function, self.planted):
            return Verdict(self, "untried", "Koddakı səhvi tapın, düzəldin və yenidən yoxlayın.")
        for earlier in self._unsolved_in(function):
            if not any(map(self.fault, cases, self._results(function, cases, mended=True))):
                advice = f"Bu funksiya düzdür, amma çağırdığı `{earlier}` hələ düz deyil."
                return Verdict(self, "wrong", f"{advice} Əvvəlcə həmin tapşırığı tamamlayın.")
        if grading.holds_gap(results):
            advice = "Funksiyanızın çağırdığı kodda `...` qalıb: əvvəlki tapşırığı tamamlayın."
            return Verdict(self, "untried", advice)
        own = results[: len(self.cases)]
        slip = next((text for text, theirs in self._slip_results if agrees(own, theirs)), None)
        return Verdict(self, "wrong", f"{slip or ''} {fault}".strip(), slip)

    @cached_property
    def _slip_results(self) -> list[tuple[str, list[Any]]]:
        kept = [Slip(self.planted, "Kod dəyişib, amma səhv yerində qalıb.")] if self.planted else []
        slips = [*self.slips, *kept]
        return [(s.message, [attempt(s.function, case) for case in self.cases]) for s in slips]

    def _results(
        self, function: Function, cases: Sequence[Case], mended: bool = False
    ) -> list[Any]:
        with self._among_others(function, mended) as namespace, grading.time_limit(namespace):
            return [attempt(function, case) for case in cases]

    @property
    def _others(self) -> list["Exercise"]:
        return [e for e in self.scope.values() if isinstance(e, Exercise) and e is not self]

    def _unsolved_in(self, function: Function) -> list[str]:
        """The other exercises that the function names, and that have not passed."""
        nodes = (node for line in grading.body_of(function) for node in ast.walk(line))
        named = {node.id for node in nodes if isinstance(node, ast.Name)}
        return [other.name for other in self._others if other.name in named and not other.accepted]

    @contextmanager
    def _among_others(self, function: Function, mended: bool = False) -> Iterator[dict[str, Any]]:
        """While it runs, the learner's passed functions return the solutions' types.

        If `mended`, the solutions stand in for those that have not passed.
        """
        namespace = getattr(function, "__globals__", {})
        stand_ins = {other.name: other.reference for other in self._others if mended}
        for other in self._others:
            if (passed := other.accepted) and passed is namespace.get(other.name):
                stand_ins[other.name] = other._conforming(namespace[other.name])
        before = {name: namespace[name] for name in stand_ins if name in namespace}
        namespace.update(stand_ins)
        try:
            yield namespace
        finally:
            for name in stand_ins:
                del namespace[name]
            namespace.update(before)

    @cached_property
    def _model_result(self) -> Any:
        return attempt(self.reference, self.cases[0])

    def _conforming(self, function: Function) -> Function:
        @wraps(function)
        def conforming(*inputs: Any, **named: Any) -> Any:
            # As in the check, the function may change what it is given.
            copies = [each.copy() if hasattr(each, "copy") else each for each in inputs]
            with self._among_others(function):
                return grading.conformed(function(*copies, **named), self._model_result)

        return conforming


def exercise(
    *,
    cases: Sequence[Case] | Callable[[], Sequence[Case]],
    hint: str,
    why: str,
    slips: Sequence[Slip] = (),
    planted: Function | None = None,
    judge: Callable[..., str | None] | None = None,
    notebook_only: bool = False,
) -> Callable[[Function], Exercise]:
    """Turn a solution into its exercise."""
    scope = sys._getframe(1).f_globals
    return lambda reference: Exercise(
        reference, cases, hint, why, scope, slips, planted, judge, notebook_only
    )
