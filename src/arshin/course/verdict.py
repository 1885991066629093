"""The outcome of a check, as a notebook shows and stores it."""

from dataclasses import dataclass
from html import escape
from typing import Any, Literal, Protocol

from arshin.colours import BLUE, GREEN, GREY, RED
from arshin.course.output import VERDICT_KEY, show, show_widget
from arshin.text import card, folded, inline

Status = Literal["untried", "wrong", "right"]

_HEADINGS: dict[Status, tuple[str, str]] = {
    "untried": ("○ Hələ cəhd etməmisiniz.", GREY),
    "wrong": ("✗ Hələ düz deyil.", RED),
    "right": ("✓ Düzdür!", GREEN),
}


def solution_card(title: str, source: str, why: str) -> str:
    """A solution's code and the reasoning behind it, as HTML."""
    style = "background:none;margin:0.4em 0;line-height:1.4;white-space:pre-wrap"
    return card(f'<b>{title}</b><pre style="{style}">{escape(source)}</pre>{inline(why)}', BLUE)


class Checked(Protocol):
    """What a verdict is about: an exercise, or a step of a project."""

    @property
    def name(self) -> str: ...
    @property
    def lesson(self) -> str | None: ...
    @property
    def tip(self) -> str: ...
    @property
    def solution_html(self) -> str: ...


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer is right. `slip` is the message of the usual mistake that was made."""

    exercise: Checked
    status: Status
    message: str
    slip: str | None = None

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.status][0]} {self.message}"

    @property
    def html(self) -> str:
        """The verdict, with the hint folded under it."""
        heading, colour = _HEADINGS[self.status]
        hint = "" if self else folded("İpucu", inline(self.exercise.tip))
        return card(f"<b>{heading}</b> {inline(self.message)}{hint}", colour)

    @property
    def metadata(self) -> dict[str, Any]:
        """What stays in the notebook, so that progress can be read without running it."""
        names = {"lesson": self.exercise.lesson, "exercise": self.exercise.name}
        return {VERDICT_KEY: {**names, "status": self.status, "slip": self.slip}}

    def _ipython_display_(self) -> None:
        show(self.html, repr(self), self.metadata)
        still = "«Həlli göstər» düyməsi Run → Run All Cells seçəndən sonra görünür."
        bundle = {"text/html": f"<small>{still}</small>", "text/plain": still}
        show_widget(self.solution_button(), bundle)

    def solution_button(self) -> Any:
        """A toggle whose page holds no trace of the solution until it is pressed."""
        import ipywidgets as widgets

        button = widgets.ToggleButton(description="Həlli göstər")
        panel = widgets.HTML()

        def toggle(_: object) -> None:
            panel.value = self.exercise.solution_html if button.value else ""
            button.description = "Həlli gizlət" if button.value else "Həlli göstər"

        button.observe(toggle, "value")
        return widgets.VBox([button, panel])
