"""An explorer apart from matplotlib and Jupyter: all that is needed to answer a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from arshin.colours import BLUE
from arshin.course.pen import Pen, Scale
from arshin.text import card


@dataclass(frozen=True)
class Control:
    """A choice among `options`, which the reader sees as `labels`. It opens at place `start`."""

    kind: Literal["slider", "choice", "switch"]
    label: str
    options: Sequence[Any]
    labels: Sequence[str]
    start: int


@dataclass(frozen=True)
class Scene:
    """`draw` gets a pen for each pair of `scales`: the pen itself if `is_single`, else a list."""

    controls: Mapping[str, Control]
    draw: Callable[..., Sequence[str]]
    scales: Sequence[tuple[Scale, Scale]]
    is_single: bool
    size: tuple[int, int]

    def render(self, values: Mapping[str, Any]) -> tuple[str, Sequence[str]]:
        """The marks, as a picture to lay over the backdrop, and the lines of text."""
        pens = [Pen(x, y) for x, y in self.scales]
        lines = self.draw(pens[0] if self.is_single else pens, **values)
        marks = (svg for pen in pens for _, svg in sorted(pen.marks, key=lambda mark: mark[0]))
        look = "display:block;width:100%;font-family:'DejaVu Sans',Verdana,sans-serif"
        box = f'viewBox="0 0 {self.size[0]} {self.size[1]}" stroke-linejoin="round"'
        return f'<svg {box} style="{look}">{"".join(marks)}</svg>', lines


def readout(lines: Sequence[str]) -> str:
    """The box of text under an explorer."""
    return card("<br>".join(map(escape, lines)), BLUE)
