"""Multiple-choice questions, read from a text file."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from arshin.checks import ArshinError
from arshin.colours import GREEN, GREY, RED
from arshin.course.output import QUESTION_ID_KEY, QUESTION_KEY, show_widget
from arshin.text import card, folded, inline, quoted, tidy

_LESSONS = Path(__file__).with_name("lessons")
_ASLEEP = "<small>Variant seçmək üçün menyudan Run → Run All Cells seçin.</small>"


@dataclass(frozen=True)
class Option:
    """One answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False

    @property
    def feedback(self) -> str:
        """What a reader who chose it is shown."""
        mark, colour = ("✓ Düzdür.", GREEN) if self.right else ("✗ Düz deyil.", RED)
        return card(f"<b>{mark}</b> {inline(self.why)}", colour)


@dataclass(frozen=True)
class Question:
    """A question with exactly one right option. In the course, `id` is like `01/always-rings`."""

    text: str
    options: Sequence[Option]
    id: str = ""

    def show(self, position: int) -> None:
        """Show the question. Its still has no answers, since some viewers would unfold them.

        The metadata keeps the whole question, for pages.
        """
        from ipywidgets import HTML

        heading = f"{position}. {self.text}"
        lettered = zip(ascii_uppercase, self.options, strict=False)
        options = {f"{letter}) {option.text}": option for letter, option in lettered}
        choices = "".join(folded(inline(line), option.feedback) for line, option in options.items())
        html = card(f"<b>{inline(heading)}</b>{choices}", GREY)
        lines = [f"<b>{inline(heading)}</b>", *map(inline, options), _ASLEEP]
        plain = "\n".join([heading, *options])
        still = {"text/html": card("<br>".join(lines), GREY), "text/plain": plain}
        show_widget(HTML(html), still, {QUESTION_KEY: html, QUESTION_ID_KEY: self.id})


@dataclass(frozen=True)
class Quiz:
    """A lesson's questions, and the ids of the earlier ones that it opens with."""

    questions: Sequence[Question]
    earlier: Sequence[str] = ()

    def show(self) -> None:
        """Show every question. Clicking an option opens its explanation."""
        for position, question in enumerate(self.questions, start=1):
            question.show(position)

    def warm_up(self) -> None:
        """Show the questions of earlier lessons that this one is about to need."""
        Quiz([find_question(name) for name in self.earlier]).show()


def quiz_of(lesson: str) -> Quiz:
    """The quiz of a lesson of the course, such as 03a. A project has no questions."""
    path = _LESSONS / f"lesson{lesson}" / "quiz.toml"
    return read_quiz(path, f"{lesson}/") if path.exists() else Quiz([])


def find_question(name: str) -> Question:
    """The course's question with this id."""
    questions = quiz_of(name.partition("/")[0]).questions
    return {question.id: question for question in questions}[name]


def read_quiz(path: str | Path, id_prefix: str = "") -> Quiz:
    """The quiz in a TOML file: `[[question]]` with `text`, then each `[[question.option]]`."""
    try:
        content = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        questions = [
            Question(
                tidy(entry["text"]),
                [_option(**option) for option in entry["option"]],
                f"{id_prefix}{entry.get('id', position)}",
            )
            for position, entry in enumerate(content["question"], start=1)
        ]
    except KeyError as error:
        raise ArshinError(f"«{path}» faylında {quoted(error.args[0])} çatmır.") from None
    except (OSError, ValueError, TypeError) as error:
        raise ArshinError(f"«{path}» test faylı oxunmadı: {error}.") from None
    for question in questions:
        if [option.right for option in question.options if option.right] != [True]:
            raise ArshinError(
                f"{quoted(question.text)} sualının düz bir variantında `right = true` olmalıdır."
            )
    return Quiz(questions, content.get("warm_up", ()))


def _option(text: str, why: str, right: bool = False) -> Option:
    return Option(tidy(str(text)), tidy(why), right)
