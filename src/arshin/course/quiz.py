"""Multiple-choice questions, read from a text file."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from arshin.checks import ArshinError
from arshin.colours import GREEN, GREY, RED
from arshin.course.output import QUESTION_KEY, show_widget
from arshin.text import card, folded, inline, quoted, tidy

_ASLEEP = "<small>Variant seçmək üçün xananı icra edin.</small>"


@dataclass(frozen=True)
class Option:
    """One answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """A question with exactly one right option."""

    text: str
    options: Sequence[Option]


@dataclass(frozen=True)
class Quiz:
    """A lesson's questions. Clicking an option opens its explanation."""

    questions: Sequence[Question]

    def show(self) -> None:
        """Show every question. Its still has no answers, since some viewers would unfold them.

        The metadata keeps the whole question, for pages.
        """
        from ipywidgets import HTML

        for position, question in enumerate(self.questions, start=1):
            heading = f"{position}. {question.text}"
            lettered = zip(ascii_uppercase, question.options, strict=False)
            options = {f"{letter}) {option.text}": option for letter, option in lettered}
            choices = "".join(folded(inline(line), _feedback(o)) for line, o in options.items())
            html = card(f"<b>{inline(heading)}</b>{choices}", GREY)
            lines = [f"<b>{inline(heading)}</b>", *map(inline, options), _ASLEEP]
            plain = "\n".join([heading, *options])
            still = {"text/html": card("<br>".join(lines), GREY), "text/plain": plain}
            show_widget(HTML(html), still, {QUESTION_KEY: html})


def read_quiz(path: str | Path) -> Quiz:
    """The quiz in a TOML file: `[[question]]` with `text`, then each `[[question.option]]`."""
    try:
        entries = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))["question"]
        questions = [
            Question(tidy(entry["text"]), [_option(**option) for option in entry["option"]])
            for entry in entries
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
    return Quiz(questions)


def _option(text: str, why: str, right: bool = False) -> Option:
    return Option(tidy(str(text)), tidy(why), right)


def _feedback(option: Option) -> str:
    mark, colour = ("✓ Düzdür.", GREEN) if option.right else ("✗ Düz deyil.", RED)
    return card(f"<b>{mark}</b> {inline(option.why)}", colour)
