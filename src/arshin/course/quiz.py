"""Multiple-choice questions. They are plain HTML, so they work with no kernel as well."""

from dataclasses import dataclass

from IPython.display import display

from arshin.course.output import card, folded, inline
from arshin.plots.style import GREEN, GREY, RED


@dataclass(frozen=True)
class Option:
    """One answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


class Question:
    """A question with exactly one right option."""

    def __init__(self, text: str, *options: Option) -> None:
        self.text = text
        self.options = options

    def lettered(self) -> list[tuple[str, Option]]:
        """Each option beside its letter and text."""
        return [
            (f"{letter}) {option.text}", option)
            for letter, option in zip("ABCDE", self.options, strict=False)
        ]


class Quiz:
    """A lesson's questions. Clicking an option opens its explanation."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions

    def show(self) -> None:
        """Show every question."""
        for position, question in enumerate(self.questions, start=1):
            heading = f"{position}. {question.text}"
            options = question.lettered()
            choices = "".join(folded(inline(line), _feedback(option)) for line, option in options)
            bundle = {
                "text/html": card(f"<b>{inline(heading)}</b>{choices}", GREY),
                "text/plain": "\n".join([heading, *(line for line, _ in options)]),
            }
            display(bundle, raw=True)


def _feedback(option: Option) -> str:
    mark, colour = ("✓ Düzdür.", GREEN) if option.right else ("✗ Düz deyil.", RED)
    return card(f"<b>{mark}</b> {inline(option.why)}", colour)
